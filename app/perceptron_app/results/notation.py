"""The rule in use, written in its textbook's symbols. Every shared formula is built here.

A line of arithmetic has {blanks} where the player puts in the numbers of the step on show.
"""

from dataclasses import dataclass, replace

from perceptron_app.scene.settings import Settings
from perceptron_app.scene.textbooks import TEXTBOOKS, Symbols


@dataclass(frozen=True)
class Update:
    """The lines of an update on a point of one class. In batch mode {x} and {y} are sums."""

    w: str
    b: str
    augmented: str
    """Both at once, as ŵ."""


@dataclass(frozen=True)
class Lines:
    point: str
    weights: str
    output: str
    """What the weights answer for a point."""
    test: str
    """Whether that is a mistake."""
    batch_sum: str
    updates: tuple[Update, Update]
    """For a positive point, and for a negative one."""


@dataclass(frozen=True)
class Notation:
    symbols: Symbols
    sign: int
    """−1 where the book's threshold stands for −b."""
    bias_first: bool
    labels: tuple[str, str]
    eta: str
    """What multiplies yx in an update: η, 2η, or nothing in a book that has no rate."""
    score: str
    margin: str
    """y(w·x + b)"""
    w_step: str
    b_step: str
    """What an update adds to w, and to b."""
    rules: tuple[str, ...]
    """The update of w, and that of b if it is learned."""
    lines: Lines

    def in_order[T](self, w: list[T], b: T) -> list[T]:
        """Whatever belongs to the weights and to the bias, in the book's order."""
        return [b, *w] if self.bias_first else [*w, b]


def notation_of(settings: Settings) -> Notation:
    symbols = TEXTBOOKS[settings.textbook].symbols
    if not symbols.rate and settings.eta != 1:
        symbols = replace(symbols, rate="η")
    x, b = symbols.x, symbols.b
    product = f"w·{x}"
    if settings.kernel != "linear":
        product = f"Σ {symbols.dual}ⱼ{symbols.y('ⱼ')}K({x}ⱼ, {x})"
    score = symbols.plus_bias(product)
    step = _step(symbols, settings)
    w_rule = f"w ← w + {step}{x}"
    b_rule = f"{b} ← {b} {symbols.bias_sign} {step}"

    def update(label: int) -> Update:
        factors = _factors(symbols, settings, label)
        vector = "×".join([*factors, "{x}"])
        number = "×".join([*factors, "{y}"] if settings.order == "batch" else factors)
        return Update(
            w=f"{w_rule} = {{before}} + {vector} = {{after}}",
            b=f"{b_rule} = {{before}} {symbols.bias_sign} {number} = {{after}}",
            augmented=f"ŵ + {step}{symbols.augmented} = {{before}} + {vector} = {{after}}",
        )

    # At a mistake, the error of a book with labels 1 and 0 is ±1.
    plus_or_minus = symbols.error if symbols.zero_one else symbols.target
    return Notation(
        symbols=symbols,
        sign=-1 if symbols.threshold else 1,
        bias_first=b == "w₀",
        labels=("1", "0") if symbols.zero_one else ("+1", "−1"),
        eta="2" * settings.doubled + symbols.rate,
        score=score,
        margin=f"{symbols.y()}({score})",
        w_step=step + x,
        b_step=step,
        rules=(w_rule, b_rule) if settings.bias else (w_rule,),
        lines=Lines(
            point=f"{x} = {{x}}, {symbols.target} = {{label}}",
            weights=f"w = {{w}}, {b} = {{b}}",
            output=_output_line(symbols, score, with_terms=True),
            test=mistake_line(symbols, settings, score),
            batch_sum=f"Σ{plus_or_minus}{x} = {{terms}} = {{sum}}",
            updates=(update(1), update(-1)),
        ),
    )


def mistake_line(
    symbols: Symbols, settings: Settings, score: str, index: str = "", with_terms: bool = True
) -> str:
    """The book's test of a point with this score. `index` is the point's subscript."""
    terms = " = {y}×({terms})" if with_terms else ""
    margin = f"{symbols.y(index)}({score}){terms} = {{margin}}"
    if settings.rule != "perceptron":
        return margin  # a relative does not compare it with 0
    if settings.tie != "mistake":
        return _output_line(symbols, score, with_terms)
    return f"{margin} {{relation}} 0"


def _output_line(symbols: Symbols, score: str, with_terms: bool) -> str:
    terms = " = {terms}" if with_terms else ""
    return f"{score}{terms} = {{score}} ⇒ {symbols.output} = {{output}}"


def _step(symbols: Symbols, settings: Settings) -> str:
    """What multiplies x in an update, such as ηy or ηΣ(t − o)."""
    summed = "Σ" if settings.order == "batch" else ""
    if symbols.by_error:
        return symbols.rate + summed + symbols.error
    return "2" * settings.doubled + symbols.rate + summed + symbols.target


def _factors(symbols: Symbols, settings: Settings, label: int) -> list[str]:
    """The numbers that stand for the step at a mistake. In batch mode the label is in the sum."""
    two = ["2"] if settings.doubled else []
    rate = ["{eta}"] if symbols.rate else []
    if settings.order == "batch":
        return [*two, *rate]
    if not symbols.by_error:
        return [*two, *rate, "1" if label > 0 else "(−1)"]
    if symbols.zero_one:
        return [*rate, "(1 − 0)" if label > 0 else "(0 − 1)"]
    return [*rate, "(1 − (−1))" if label > 0 else "(−1 − 1)"]
