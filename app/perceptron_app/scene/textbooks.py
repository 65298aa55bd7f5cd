"""How each textbook writes the perceptron, and the conventions that change its answers.

docs/textbooks.md says what each was checked against.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from perceptron_app.text.i18n import translatable

Tie = Literal["mistake", "positive", "negative"]


@dataclass(frozen=True)
class Symbols:
    x: str = "x"
    b: str = "b"
    """θ is a threshold, so it stands for −b. w₀ is written before the other weights."""
    rate: str = "η"
    """Empty where the book has none; η then appears only if it is not 1."""
    target: str = "y"
    output: str = "ŷ"
    labels: tuple[int, int] = (1, -1)
    by_error: bool = False
    """Whether the update is written with target − output."""
    dual: str = "α"
    """The dual form's coefficient."""

    @property
    def zero_one(self) -> bool:
        return 0 in self.labels

    @property
    def threshold(self) -> bool:
        return self.b == "θ"

    @property
    def bias_sign(self) -> str:
        return "−" if self.threshold else "+"

    @property
    def error(self) -> str:
        return f"({self.target} − {self.output})"

    @property
    def augmented(self) -> str:
        """x̂"""
        return self.x + "\N{COMBINING CIRCUMFLEX ACCENT}"

    def y(self, index: str = "") -> str:
        """A point's label as ±1. `index` is its subscript."""
        label = self.target + index
        return f"(2{label} − 1)" if self.zero_one else label

    def plus_bias(self, product: str) -> str:
        return f"{product} {self.bias_sign} {self.b}"


class Textbook(NamedTuple):
    title: str
    example: str
    symbols: Symbols = Symbols()
    tie: Tie = "mistake"
    doubled: bool = False


TEXTBOOKS = {
    "li-hang": Textbook(translatable("Li Hang"), "book"),
    "lfd": Textbook(
        translatable("Learning From Data"), "lfd", Symbols(b="w₀", rate="", output="h")
    ),
    "lin": Textbook(
        translatable("Hsuan-Tien Lin"), "lin", Symbols(b="w₀", rate="", output="h"), "negative"
    ),
    "mitchell": Textbook(
        translatable("Mitchell"),
        "mitchell",
        Symbols(b="w₀", target="t", output="o", by_error=True),
        "negative",
        doubled=True,
    ),
    "raschka": Textbook(
        translatable("Raschka"), "raschka", Symbols(b="w₀", by_error=True), "positive", doubled=True
    ),
    "hagan": Textbook(
        translatable("Hagan"),
        "hagan",
        Symbols(x="p", rate="", target="t", output="a", labels=(1, 0), by_error=True),
        "positive",
    ),
    "negnevitsky": Textbook(
        translatable("Negnevitsky"),
        "negnevitsky",
        Symbols(b="θ", rate="α", target="Yd", output="Y", labels=(1, 0), by_error=True, dual="λ"),
        "positive",
    ),
    "duda": Textbook(translatable("Duda and Hart"), "duda", Symbols(b="w₀", target="z")),
    "custom": Textbook(translatable("Custom"), ""),
}
