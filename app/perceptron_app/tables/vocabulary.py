"""Column titles and class names that have a conventional meaning."""

import re

from perceptron_app.tables.cells import fold

_LABEL_TITLE = re.compile(r"(?:class[ _.]?)?labels?|class|target|类别|标签|分类|标记|類別|標籤")
_ID_TITLE = re.compile(
    r"(?:.*[ _.-])?id|id[ _.-].*|index|idx|#|no\.?|nr\.?|row|row[ _.]?(?:names?|number)"
    r"|unnamed: ?\d+|.*(?:编号|序号|学号|編號|序號)"
)
_CAMEL_CASE_ID = re.compile(r".*[^A-Z]I[dD]")
_COUNTER_TITLE = re.compile(r"|i|obs|number|sample|point|case|subject|student|样本")
_COORDINATE_TITLE = re.compile(r"[xyz]_?\d*")

_YES = frozenset(["yes", "true", "是", "+", "positive", "正", "正类", "正例"])
# These mean yes only beside their opposite: in classes X and Y, Y means nothing.
_YES_AND_NO = frozenset(
    [
        ("y", "n"),
        ("t", "f"),
        ("pos", "neg"),
        ("ja", "nein"),
        ("wahr", "falsch"),
        ("oui", "non"),
        ("vrai", "faux"),
        ("sí", "no"),
        ("sim", "não"),
    ]
)


def names_a_label(title: str) -> bool:
    return bool(_LABEL_TITLE.fullmatch(fold(title)))


def names_an_id(title: str) -> bool:
    return bool(_ID_TITLE.fullmatch(fold(title)) or _CAMEL_CASE_ID.fullmatch(title))


def may_name_a_counter(title: str) -> bool:
    return bool(_COUNTER_TITLE.fullmatch(fold(title)))


def names_a_coordinate(title: str) -> bool:
    return bool(_COORDINATE_TITLE.fullmatch(fold(title)))


def means_yes(name: str, other: str) -> bool:
    return fold(name) in _YES or (fold(name), fold(other)) in _YES_AND_NO
