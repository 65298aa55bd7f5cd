"""Numbers and formulas as text."""

import re
from collections.abc import Iterable, Sequence

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def plain(value: float) -> str:
    """Every digit, in a form that any program reads back."""
    return repr(float(value) + 0.0).removesuffix(".0")


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(plain, values))})"


def rough_vector(values: Iterable[float]) -> str:
    """For a sentence: at most three coordinates, each marked with ≈ if it was rounded."""
    parts = [about(value).removeprefix("= ").replace(",", "") for value in values]
    return f"({', '.join(parts if len(parts) <= 3 else [*parts[:2], '…'])})"


def variable(number: int, letter: str = "x") -> str:
    return f"{letter}{number}".translate(_SUBSCRIPTS)


def equation(weights: Sequence[float], names: Sequence[str]) -> str:
    """w·x + b written out, such as 3x1 - x2 + 1."""
    text = ""
    for weight, name in zip(weights, [*names, ""], strict=True):
        if weight:
            size = "" if abs(weight) == 1 and name else plain(abs(weight))
            text += f" {'-' if weight < 0 else '+'} {size}{name}"
    return ("-" if text.startswith(" -") else "") + text[3:] or "0"


def about(value: float) -> str:
    """“= 117” where a few digits are the whole truth, otherwise “≈ 5.099”."""
    if value and not 1e-4 <= abs(value) < 1e7:
        digits, exponent = f"{value:.2e}".split("e")
        return f"≈ {digits} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    if float(f"{value:.6g}") == value or value == round(value):
        return f"= {value:,.7g}"
    return f"≈ {value:,.2f}" if abs(value) >= 100 else f"≈ {value:#.4g}"


def escape_markdown(text: str) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
