import csv
import html
import io
import json
import re
import tracemalloc
from fractions import Fraction
from pathlib import Path
from urllib.parse import quote

import openpyxl
import pytest
import reference
from talk import Talk

from perceptron_app.cli.main import main
from perceptron_app.homework.exercises import exercise
from perceptron_app.scene.textbooks import TEXTBOOKS

LINK = "http://lab.test/?lens=practice&student=Ana&answers=p2,p1,w0.5_-1_0.5,show&exercise=7"
COUNTS = ("questions", "first_try", "later_try", "revealed", "unanswered", "wrong_tries")
MARKS = [11, 1, 1, 1, 8, 1]


@pytest.fixture
def mark(capsys):
    def rows(*arguments):
        assert main(["mark", *map(str, arguments)]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return rows


def counts(row):
    return row["problem"] or [int(row[name]) for name in COUNTS]


def test_solving_revealing_and_claiming_are_told_apart(mark):
    X, y, eta = exercise(7)
    picks, history = reference.perceptron(X, y, 99, eta)
    steps = zip(picks, history[1:], strict=True)
    solved = ",".join(f"p{i + 1},w{'_'.join(str(float(v)) for v in w)}" for i, w in steps)
    queries = f"answers={solved},none", "answers=" + ",".join(["show"] * 11), "solved=99"
    rows = mark(*(f"exercise=7&{query}" for query in queries))
    assert list(map(counts, rows)) == [
        [11, 11, 0, 0, 0, 0],
        [11, 0, 0, 11, 0, 0],
        [11, 0, 0, 10, 1, 0],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"老师好，这是我的作业：{LINK}。谢谢老师！\r\n",
        f"Here it is ({LINK}).\n\nThanks",
        f"See {LINK}.",
        f"[mine]({LINK})",
        f'name,link,date\nAna,"{LINK}",today',
        f"Ana,{LINK},today",
        f"Ana;{LINK};today",
        f"Ana\t{LINK}#top",
        f'<p><a href="{html.escape(LINK)}">{html.escape(LINK)}</a></p>',
        f"[InternetShortcut]\nURL={LINK}\n",
        f"[DEFAULT]\nBASEURL={LINK}\n[InternetShortcut]\nURL={LINK}\n",
        f'<html><ul><li>Home</li></ul>\n<p>{LINK}</p>\n<a href="{LINK}">Open</a></html>',
        f"Dear Dr Li,\n\n{LINK}\n\nThanks, Ana",
        f"https://mail.test/?url={quote(LINK, safe='')}&data=05",
        LINK.replace(",", "%2C") + "&utm_source=course&lesson=not-here",
        LINK.removeprefix("http://"),
        LINK.partition("?")[2],
    ],
)
def test_a_link_is_found_however_it_was_saved(mark, tmp_path, text, encoding):
    (tmp_path / "ana.txt").write_bytes(text.encode(encoding))
    assert [(row["student"], counts(row)) for row in mark(tmp_path)] == [("Ana", MARKS)]


def test_each_bad_hand_in_is_a_row_and_text_stays_text(mark, tmp_path):
    file = json.loads(Talk(LINK.partition("?")[2]).download("scene"))
    lines = [
        "name,link",
        f"=cmd(),{LINK.replace('Ana', '%3D1%2B1')}",
        f"Bo,{LINK[:-15]}",
        "Cy,forgot",
        "Di,http://lab.test/?preset=book",
        f"Ed,{LINK.replace('=7', '=7&textbook=hagan')}",
    ]
    files = {
        "a.csv": "\n".join(lines),
        "b/eased.json": json.dumps(file | {"points": [[1, 1]] * 4}),
        "c.json": json.dumps(file)[:50],
        "d.json": json.dumps(file | {"activity": {"answers": ["\ud800"], "exercise": 7}}),
        "e.pdf": "%PDF\0\1\2",
        "f.txt": "",
        ".DS_Store": "",
    }
    (tmp_path / "b").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for _ in range(2):  # the first sheet is no hand-in the second time
        mark(tmp_path, "-o", tmp_path / "marks.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig"))))
    assert (rows[0]["student"], rows[0]["beside"], rows[2]["beside"]) == (
        "'=1+1",
        "'=cmd()",
        "Cy forgot",
    )
    assert counts(rows[0]) == counts(rows[5]) == MARKS
    whys = ["", "cut short", "no link", "not made in Practice", "does not fit", ""]
    whys += ["not valid JSON", "answers", "No link", "No link"]
    assert [why in row["problem"] for why, row in zip(whys, rows, strict=True)] == [True] * 10


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("link_twice.html", [("S1", "", "4")]),
        ("escaped_twice.html", [("S2", "", "4")]),
        ("cell_with_lines.csv", [("S3", "s3", "4"), ("S4", "s4 My work: Thank you", "4")]),
        ("one_link.csv", [("S5", "s5", "4"), ("", "s6 sent by mail", "")]),
        ("one_bad_link.txt", [("", "", ""), ("S7", "", "4")]),
    ],
)
def test_each_hand_in_is_one_row(mark, name, expected):
    rows = mark(Path(__file__).with_name("misreads") / "hand-ins" / name)
    assert [(row["student"], row["beside"], row["first_try"]) for row in rows] == expected
    assert [bool(row["problem"]) for row in rows] == [not marks for _, _, marks in expected]


@pytest.mark.parametrize(
    "text",
    [
        f'name;answer\nAl;"{LINK}\n{LINK}"\nBo;{LINK}\nCy;none\n',
        f'Al "{LINK}\nBo {LINK}\nCy none\n',
        f"<table><tr><th>name<th>answer<tr><td>Al</td>\n<td>{LINK}</td></tr>"
        f"<tr><td>Bo<td><a href='{LINK}'></a><tr><td>Cy<td>none</table>",
    ],
    ids=["csv", "a stray quote", "html"],
)
def test_two_students_with_the_same_link_and_one_with_none(mark, tmp_path, text):
    (tmp_path / "list").write_text(text)
    rows = mark(tmp_path)
    assert [(row["beside"], row["questions"]) for row in rows] == [
        ("Al", "11"),
        ("Bo", "11"),
        ("Cy none", ""),
    ]


def test_a_workbooks_hyperlinks_are_followed(mark, tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "work"], ["Al", "mine"], ["Bo", LINK], ["Cy", LINK[:40]], ["Di"]):
        book.active.append(row)
    for cell in ("B2", "B3", "B4"):
        book.active[cell].hyperlink = LINK
    book.save(tmp_path / "form.xlsx")
    rows = mark(tmp_path)
    assert [row["beside"] for row in rows] == ["Al mine", "Bo", "Cy", "Di"]
    assert list(map(counts, rows)) == [MARKS, MARKS, MARKS, "This line has no link to the lab."]


def test_the_score_gives_a_later_try_half_and_a_reveal_nothing(mark):
    rows = mark(LINK, "exercise=7&answers=p1", "exercise=7&solved=99", "preset=book")
    assert [row["score"] for row in rows] == ["13.6", "9.1", "0", ""]  # 1.5 and 1 of 11


def test_a_list_that_is_too_long_is_refused_before_it_is_built(tmp_path, capsys):
    file = tmp_path / "links.txt"
    file.write_text("exercise=7\n" * 200_000)
    main(["mark", LINK])  # so that imports are not counted
    tracemalloc.start()
    try:
        assert main(["mark", str(file)]) == 2
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "At most 10,000" in capsys.readouterr().err
    assert peak < 40e6


def test_an_easier_task_is_seen_and_can_be_refused(mark):
    task = "http://lab.test/?lens=practice&preset=book&eta=0.5"
    links = [task, f"{task}&lang=zh&form=dual", f"{task}&updates=1", task.replace("0.5", "1")]
    rows = mark(*links, "--task", task)
    assert [bool(row["problem"]) for row in rows] == [False, False, True, True]
    assert [row["task"] for row in rows[2:]] == ["book eta=0.5 updates=1", "book"]


def tables(path):
    """Each exercise's table of updates, as the text of its cells."""
    found = re.findall(r'class="steps".*?<tbody>(.*?)</tbody>', path.read_text(encoding="utf-8"))
    return [[re.findall("<td>(.*?)</td>", row) for row in it.split("</tr>")[:-1]] for it in found]


@pytest.mark.parametrize("book", ["li-hang", "mitchell", "negnevitsky"])
def test_the_key_has_the_references_rows_and_the_sheet_has_none(tmp_path, book):
    main(["worksheet", "1-11", "12", "--textbook", book, "-o", str(tmp_path)])
    pages = zip(
        range(1, 13),
        *map(tables, (tmp_path / "key.html", tmp_path / "worksheet.html")),
        strict=True,
    )
    for number, key, sheet in pages:
        X, y, eta = exercise(number)
        rule = TEXTBOOKS[book].tie, TEXTBOOKS[book].doubled
        sets, history = reference.course(X, y, 50, eta, "cyclic", *rule, True)
        wanted = []
        for k, ([i], (w1, w2, b)) in enumerate(zip(sets, history[1:], strict=True), 1):
            score = reference.dot([*map(reference.exact, X[i]), 1], history[k - 1])
            row = {"li-hang": [score * y[i], w1, w2, b], "mitchell": [score, b, w1, w2]}
            wanted.append([k, i + 1, *row.get(book, [score, w1, w2, -b])])
        numbers = [re.findall(r"[-\d.]+", " ".join(row).replace("−", "-")) for row in key[1:]]
        assert [list(map(Fraction, row)) for row in numbers] == wanted
        assert len(sheet) > len(key)
        assert {cell for row in sheet[1:] for cell in row[1:]} == {""}


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["worksheet", "1-2000000000"], "At most 500"),
        (["worksheet", "5-1"], "upwards"),
        (["worksheet", "preset=xor&kernel=rbf"], "no w"),
        (["worksheet", "1", "-o", "links.txt"], "Cannot write"),
        (["mark", "nowhere"], "no file or folder"),
        (["mark", "links.txt"], "At most 10,000"),
        (["mark", "links.txt", "-o", "links.txt"], "is a hand-in"),
    ],
)
def test_a_bad_request_says_why(tmp_path, monkeypatch, capsys, arguments, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "links.txt").write_text("exercise=7\n" * 10_001)
    assert (main(arguments), why in capsys.readouterr().err) == (2, True)
