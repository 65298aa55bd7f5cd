"""A run and a report as text, and as tables in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from perceptron_core.analysis.mistakes import mistakes_at

if TYPE_CHECKING:
    from perceptron_core.analysis.margin import Report
    from perceptron_core.run import Run

_MOST_ROWS, _MOST_ITEMS = 24, 8
_ENDINGS = {
    "converged": "Converged",
    "cycle": "In a cycle of period {period}",
    "limit": "Stopped at the limit",
    "rounding": "Stopped by rounding",
}


def run_text(run: Run) -> str:
    ending = _ENDINGS[run.outcome].format(period=run.cycle and run.cycle[1])
    weights = f"α = {_vector(run.alpha)}" if run.w is None else f"w = {_vector(run.w)}"
    updates = f"{run.updates:,} update{'s' * (run.updates != 1)}"
    return f"{ending} after {updates}: {weights}, b = {_number(run.b)}"


def run_table(run: Run) -> str:
    """The book's Table 2.1, with points numbered from 1. A kernel has no w to show."""

    def row(k: int) -> list[str]:
        used = mistakes_at(run, k - 1) if k and run.problem.batch else run.picks[k - 1 : k]
        cells = [str(k), _joined([f"x<sub>{i + 1}</sub>" for i in used]), _number(run.biases[k])]
        if run.linear:
            *w, b = run.weights[k]
            cells[2:] = _vector(w), _number(b), _equation(w, b)
        return cells

    head = ["k", "Misclassified", *(["w", "b", "w·x + b"] if run.linear else ["b"])]
    steps, half = range(run.updates + 1), _MOST_ROWS // 2
    if len(steps) <= _MOST_ROWS:
        return _table(run_text(run), head, map(row, steps))
    rows = [*map(row, steps[:half]), ["⋮"] * len(head), *map(row, steps[-half:])]
    return _table(run_text(run), head, rows)


def report_text(report: Report) -> str:
    figures = (f"{name} = {value}" for name, value in _figures(report).items())
    return f"{_verdict(report)}: {', '.join(figures)}"


def report_table(report: Report) -> str:
    figures = _figures(report)
    return _table(_verdict(report), figures, [figures.values()])


def _verdict(report: Report) -> str:
    verdict = {True: "Separable", False: "Not separable", None: "Undecided"}[report.separable]
    return verdict if report.fixed_b is None else f"{verdict} with b = {_number(report.fixed_b)}"


def _figures(report: Report) -> dict[str, str]:
    numbers = {"R": report.R, "γ": report.gamma, "bound": report.bound}
    vectors = {"ŵ_opt": report.w_opt, "witness": report.witness}
    figures = {name: f"{value:.7g}" for name, value in numbers.items() if value is not None}
    return figures | {name: _vector(v, 4) for name, v in vectors.items() if v is not None}


def _number(value: float, digits: int = 12) -> str:
    return f"{value + 0.0:.{digits}g}"


def _joined(items: Sequence[str], between: str = ", ") -> str:
    few = len(items) <= _MOST_ITEMS
    return between.join(items if few else [*items[: _MOST_ITEMS - 2], "…", items[-1]])


def _vector(values: Iterable[float], digits: int = 12) -> str:
    return f"({_joined([_number(value, digits) for value in values])})"


def _equation(w: Sequence[float], b: float) -> str:
    factors = {1.0: "", -1.0: "-"}
    terms = [f"{factors.get(v, _number(v))}x<sup>({j})</sup>" for j, v in enumerate(w, 1) if v]
    return _joined(terms + [_number(b)] * bool(b or not terms), " + ").replace("+ -", "- ")


def _table(caption: str, head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    top = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<p>{caption}</p><table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
