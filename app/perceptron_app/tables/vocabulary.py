"""Titles and cells that have a conventional meaning."""

import re
from collections.abc import Callable

from perceptron_app.tables.cells import fold


def _any_of(pattern: str) -> Callable[[str], bool]:
    matches = re.compile(pattern).fullmatch
    return lambda text: bool(matches(fold(text)))


names_a_label = _any_of(r"(class[ _.]?)?labels?|class|target|类别|标签|分类|标记|類別|標籤")
names_a_coordinate = _any_of(r"x_?\d*")
_names_an_id = _any_of(
    r"(.*[ _.-])?id|id[ _.-].*|i|index|idx|#|no\.?|nr\.?|(row[ _.]?)?number|row[ _.]?(names?)?"
    r"|unnamed: ?\d+|obs|sample|point|case|subject|student|样本|.*(编号|序号|学号|編號|序號)"
    r"|(ticket|serial|phone|zip|post)[ _.]?(no\.?|number|code)?"
)
names_a_summary = _any_of(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|std|sd|stdev|min|max|count"
    r"|合计|总计|总和|平均值?|均值|标准差)[.:]?"
)

TRUTH = {"t": 1.0, "true": 1.0, "f": 0.0, "false": 0.0}
_YES = {"yes", "true", "是", "+", "positive", "正", "正类", "正例"}
# These mean yes only beside their opposite: in classes X and Y, Y means nothing.
_YES_NO = {"y/n", "t/f", "pos/neg", "ja/nein", "wahr/falsch"}
_YES_NO |= {"oui/non", "vrai/faux", "sí/no", "sim/não"}


def names_an_id(title: str) -> bool:
    return _names_an_id(title) or bool(re.fullmatch(r".*[^A-Z]I[dD]", title))


def means_yes(name: str, other: str = "") -> bool:
    return fold(name) in _YES or fold(f"{name}/{other}") in _YES_NO
