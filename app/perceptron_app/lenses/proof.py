"""What the pictures of Novikoff's proof share: its formulas, and the points that fix R and γ."""

from typing import TypedDict

from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_core.support.numeric import Floats


class Landmarks(TypedDict):
    """What the proof marks on the stage."""

    optimal: Floats | None
    """ŵ_opt, which under a kernel has no coordinates."""
    support: tuple[int, ...]
    farthest: int


def landmarks(result: Result) -> Landmarks:
    report = result.report
    return Landmarks(optimal=report.w_opt, support=report.support, farthest=report.farthest)


class Formulas:
    """The proof's terms in the textbook's symbols. A start other than zero adds terms to them."""

    def __init__(self, result: Result) -> None:
        settings = result.scene.settings
        notation = notation_of(settings)
        self.x = notation.symbols.augmented
        self.y = notation.symbols.y()
        self.eta = f"({notation.eta})" if settings.doubled else notation.eta
        self.eta_squared = f"{self.eta}²" if self.eta else ""
        self.from_zero = not result.run.problem.start.any()
        if self.from_zero:
            self.floor = f"k{self.eta}γ"
            self.ceiling_squared = f"k{self.eta_squared}R²"
            self.ceiling = f"√k·{self.eta}R"
        else:
            self.floor = f"ŵ₀·ŵₒₚₜ + k{self.eta}γ"
            self.ceiling_squared = f"‖ŵ₀‖² + k{self.eta_squared}R²"
            self.ceiling = f"√({self.ceiling_squared})"
