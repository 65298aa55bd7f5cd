"""The book's table of updates or of visits, as CSV, Markdown, LaTeX or aligned text."""

import csv
import io
import re
from collections.abc import Callable, Iterator

import numpy as np

from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.tables import as_text_cell
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import equation, escape_markdown, plain, variable, vector
from perceptron_core import InputError

_MOST_VISITS = 500_000
_CHINESE = re.compile("[\\u3000-\\u9fff\\uff00-\\uffef]")
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
# LaTeX's text fonts have none of these.
_SYMBOLS = {
    **{
        letter: f"\\{name}"
        for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
    },
    **{"−": "-", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne"},
}
_MATH = _SYMBOLS | {"·": r"\cdot ", "₀": "_0", "ŷ": r"\hat y"}
_LATEX = {
    **dict.fromkeys(map(chr, [*range(32), *range(127, 160)]), ""),
    **{symbol: f"${command}$" for symbol, command in _SYMBOLS.items()},
    **{symbol: f"\\{symbol}" for symbol in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{digit: rf"\textsubscript{{{value}}}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}


_Row = tuple[list[str], list[float]]
"""The cells that say where the run is, and the weights after that."""


def _updates(result: Result) -> Iterator[_Row]:
    """Under a kernel, the weights are that point's α, then b."""
    run = result.run
    hits = np.zeros_like(run.hits)
    counts = [0]
    points = [""]
    for k, pick in enumerate(run.picks, 1):
        used = run.points_of(k)
        hits[used] += 1
        counts.append(hits[pick])
        points.append(", ".join(str(index + 1) for index in used))
    if run.linear:
        weights = run.weights
    else:
        weights = np.column_stack([run.times_eta(np.array(counts)), run.biases])
    for k, row in enumerate(weights.tolist()):
        yield [str(k), points[k]], row


def _visits(result: Result) -> Iterator[_Row]:
    run, y, weights = result.run, result.scene.points.y, result.run.weights.tolist()
    if len(run.per_epoch or ()) * len(y) > _MOST_VISITS:
        raise InputError("A table holds at most {most:,} visits.", most=_MOST_VISITS)
    labels = notation_of(result.scene.settings).symbols.labels
    yield [""] * 4, weights[0]
    for epoch, index, score, _, k in run.visits():
        yield [str(epoch), str(index + 1), str(labels[int(y[index] < 0)]), plain(score)], weights[k]


class StepTable:
    def __init__(self, result: Result, t: Translator, visits: bool = False) -> None:
        self._result = result
        run = result.run
        self._notation = notation_of(result.scene.settings)
        self._visits = visits and run.linear and run.cyclic and run.by_the_book
        self._lead = ["k", t("point")]
        if self._visits:
            self._lead = [
                t("epoch"),
                t("point"),
                self._notation.symbols.target,
                self._notation.score,
            ]

    def _rows(self) -> Iterator[_Row]:
        return (_visits if self._visits else _updates)(self._result)

    def _variables(self, form: str) -> list[str]:
        x, width = self._notation.symbols.x, self._result.scene.points.width
        return [x + form.format(number) for number in range(1, width + 1)]

    def _cells(self, form: str) -> list[list[str]]:
        """The header and the rows. `form` writes a subscript."""
        notation = self._notation
        linear = self._result.run.linear
        with_equation = linear and not self._visits
        variables = self._variables(form)
        w_name = "w" if linear else notation.symbols.dual
        header = self._lead + notation.in_order([w_name], notation.symbols.b)
        rows = [[*header, notation.score] if with_equation else header]
        for lead, values in self._rows():
            w = vector(values[:-1]) if linear else plain(values[0])
            row = lead + notation.in_order([w], plain(notation.sign * values[-1]))
            rows.append([*row, equation(values, variables)] if with_equation else row)
        return rows

    def _key(self, variables: list[str], escape: Callable[[str], str]) -> str:
        """Says which column each symbol stands for."""
        pairs = zip(variables, self._result.scene.points.features, strict=True)
        return "; ".join(f"{x}: {escape(' '.join(name.split()))}" for x, name in pairs if name)

    def csv(self) -> str:
        notation = self._notation
        names = [notation.symbols.dual]
        if self._result.run.linear:
            features = enumerate(self._result.scene.points.features, 1)
            names = [f"w ({name or variable(j, notation.symbols.x)})" for j, name in features]
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(
            map(as_text_cell, self._lead + notation.in_order(names, notation.symbols.b))
        )
        for lead, (*w, b) in self._rows():
            writer.writerow(lead + notation.in_order(list(map(plain, w)), plain(notation.sign * b)))
        return "\ufeff" + text.getvalue()  # without the BOM, Excel reads it in the local code page

    def markdown(self) -> str:
        header, *rows = self._cells("{}")
        table = "".join(
            f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows]
        )
        key = self._key(self._variables("{}"), escape_markdown)
        return f"{table}\n{key}\n" if key else table

    def latex(self) -> str:
        def math(cell: str) -> str:
            cell = re.sub(r"e([+-]\d+)", lambda power: rf"\times 10^{{{int(power[1])}}}", cell)
            return f"${cell.translate(str.maketrans(_MATH))}$" if cell else ""

        header, *rows = self._cells("_{{{}}}")
        words = (0, 1) if self._visits else (1,)
        titles = (title if at in words else math(title) for at, title in enumerate(header))
        variables = list(map(math, self._variables("_{{{}}}")))
        lines = [
            rf"\begin{{longtable}}{{rr{'l' * (len(header) - 2)}}}",
            " & ".join(titles) + r" \\ \hline \endhead",
            *(" & ".join(map(math, row)) + r" \\" for row in rows),
            r"\end{longtable}",
            self._key(variables, lambda name: name.translate(str.maketrans(_LATEX))),
        ]
        table = "\n".join(lines).rstrip()
        chinese = (
            "% \\usepackage{ctex} and compile with XeLaTeX\n" if _CHINESE.search(table) else ""
        )
        return f"% \\usepackage{{longtable}}\n{chinese}{table}\n"

    def aligned_text(self) -> str:
        rows = self._cells("{}")
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        padded = (map(str.ljust, row, widths, strict=True) for row in rows)
        return "\n".join("  ".join(cells).rstrip() for cells in padded)
