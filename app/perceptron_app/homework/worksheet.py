"""Exercises to print, one to a page, and their key. Each is one HTML file that needs nothing."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from perceptron_app.homework.graph_paper import graph_paper
from perceptron_app.homework.marking import is_drawn, used_after
from perceptron_app.homework.tasks import Task, ending, mistake_rule, order_rule
from perceptron_app.results.notation import notation_of
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain, vector

_ROWS = 4  # blank rows come in fours, so that their number does not tell when the run ends
_LINE = 76  # characters
_PLOTTED_BY_HAND = 12


def worksheet(tasks: Sequence[Task], t: Translator, key: bool = False) -> str:
    style = (Path(__file__).parent / "worksheet.css").read_text(encoding="utf-8")
    sections = "\n".join(_section(task, place, t, key) for place, task in enumerate(tasks, 1))
    return f"""<!doctype html>
<html lang="{t.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{t("Answer key") if key else t("Perceptron exercises")}</title>
<style>{style}</style>
<main class="{"key" if key else "blank"}">
{sections}
</main>
</html>
"""


def _section(task: Task, place: int, t: Translator, key: bool) -> str:
    run, points = task.run, task.scene.for_training().points
    title = t("Problem {number}", number=place)
    if task.exercise is not None:
        title = t("Exercise {number}", number=task.exercise)
    aside = f"{t('Answer key')} · {task.id}" if key else f"{t('Name')} {'_' * 28}"
    parts = [f"<header><h1>{title}</h1><span>{aside}</span></header>"]
    parts += [_paragraph(_given(task, t)), _points(task, t)]
    if not key:
        parts.append(_paragraph(_instructions(task, t)))
    steps = _steps(task, t, key) + _paragraph([ending(run, t)] if key else [])
    parts.append(f"<div>{steps}</div>")
    if points.width == 2:
        plotted = key or len(points) > _PLOTTED_BY_HAND
        line = run.weights[-1] if key else None
        letter = notation_of(task.scene.settings).symbols.x
        parts.append(graph_paper(points, letter, plotted, line, t))
    return f"<section>{''.join(parts)}</section>"


def _paragraph(sentences: Iterable[str]) -> str:
    return f"<p>{escape(' '.join(sentences))}</p>"


def _signed(text: str) -> str:
    return text.replace("-", "−")


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _given(task: Task, t: Translator) -> list[str]:
    settings, notation = task.scene.settings, notation_of(task.scene.settings)
    symbols = notation.symbols
    rate = [f"{symbols.rate} = {plain(settings.eta)}"] if symbols.rate else []
    rules = ", ".join(it.replace(" ", "\xa0") for it in (*notation.rules, *rate))
    sentences = [mistake_rule(settings, t)]
    if symbols.by_error:
        text = t("{y} is the label and {o} the output.", y=symbols.target, o=symbols.output)
        sentences.append(text)
    sentences.append(t("The update is {rules}.", rules=rules))
    if not settings.bias:
        value = _signed(plain(notation.sign * task.run.biases[0]))
        sentences.append(t("{b} is not learned, so it stays {value}.", b=symbols.b, value=value))
    if settings.picks:
        sentences.append(t("Where the table names a point, use that one."))
    return [*sentences, order_rule(settings, t)]


def _blank_rows(task: Task) -> int:
    run = task.run
    rows = max(2, run.updates // _ROWS + 1) * _ROWS
    return run.updates if run.outcome != "converged" else min(rows, task.updates or rows)


def _instructions(task: Task, t: Translator) -> list[str]:
    points = task.scene.for_training().points
    sentences = [t("Fill in a row for each update, until no point is wrong or the rows run out.")]
    if points.width == 2:
        by_hand = len(points) <= _PLOTTED_BY_HAND
        sentences.append(
            t("Plot the points, and draw your last line." if by_hand else "Draw your last line.")
        )
    return sentences


def _points(task: Task, t: Translator) -> str:
    points, notation = task.scene.for_training().points, notation_of(task.scene.settings)
    columns = [
        (str(number), _signed(vector(x)), notation.labels[int(y < 0)])
        for number, (x, y) in enumerate(zip(points.X, points.y, strict=True), 1)
    ]
    titles = t("point"), notation.symbols.x, notation.symbols.target
    widest = max(len(x) for _, x, _ in columns)
    if len(columns) * (widest + 2) <= _LINE:
        numbers, *rest = zip(titles, *columns, strict=True)
        return f"<table>{_row(numbers, 'th')}{''.join(map(_row, rest))}</table>"
    items = "".join(f"<li>{x}, {y}</li>" for _, x, y in columns)
    title = _paragraph([t("The points, each with its label:")])
    return f'{title}<ol style="column-width: {0.8 * widest + 8:.0f}ch">{items}</ol>'


def _steps(task: Task, t: Translator, key: bool) -> str:
    run, settings = task.run, task.scene.settings
    notation = notation_of(settings)
    batch = run.problem.batch
    by_label = settings.tie == "mistake"
    test = notation.margin if by_label else notation.score

    def cells(k: str, used: str, score: str, w: str, b: str) -> list[str]:
        lead = [k, used] if batch else [k, used, score]
        weights = notation.in_order([w], b) if settings.bias else [w]
        return lead + weights

    def worked(k: int) -> list[str]:
        *w, b = run.weights[k]
        used = score = "–"
        if k:
            used = ", ".join(str(index + 1) for index in used_after(run, k - 1))
            label = 1 if by_label else run.problem.y[run.picks[k - 1]]
            score = plain(label * run.tests[k - 1])
        row = cells(str(k), used, score, vector(w), plain(notation.sign * b))
        return [_signed(cell) for cell in row]

    def blank(k: int) -> list[str]:
        named = k <= run.updates and is_drawn(run, k - 1)
        return cells(str(k), str(run.picks[k - 1] + 1) if named else "", "", "", "")

    if key:
        rows = [worked(k) for k in range(1, run.updates + 1)]
    else:
        rows = [blank(k) for k in range(1, _blank_rows(task) + 1)]
    used = t("wrong points") if batch else t("point")
    head = _row(cells("k", used, test, "w", notation.symbols.b), "th")
    widths = cells("6%", "30%" if batch else "12%", "30%", "auto", "14%")
    columns = "".join(f'<col style="width: {width}">' for width in widths)
    body = "".join(map(_row, [worked(0), *rows]))
    return f'<table class="steps">{columns}<thead>{head}</thead><tbody>{body}</tbody></table>'
