"""The algorithm's settings. Each field is also a link key, a file key, an option and a control."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from perceptron_app.limits import MAX_FEATURES, MAX_PICKS
from perceptron_app.scene.textbooks import TEXTBOOKS, Tie
from perceptron_app.scene.validation import Seed, Strict
from perceptron_app.text.i18n import translatable
from perceptron_core import InputError, Kernel
from perceptron_core.kernels import MAX_DEGREE, KernelName
from perceptron_core.relatives import RULES, as_rule, settings_of_rule
from perceptron_core.support.inputs import MAX_UPDATES, as_margin, as_rate
from perceptron_core.support.orders import OrderName
from perceptron_core.training import Form


@dataclass(frozen=True)
class About:
    """A setting's label on the page and in --help. Its type decides the kind of control."""

    label: str
    titles: dict[str, str] = field(default_factory=dict, hash=False)
    needs: tuple[str, str] | None = None
    """Another setting, and the value without which this one does nothing."""
    control: bool = True


_ORDERS = {
    "cyclic": translatable("Next in turn"),
    "first": translatable("Lowest number"),
    "random": translatable("Random"),
    "batch": translatable("All at once (batch)"),
}
_TIES = {
    "mistake": translatable("A mistake for both"),
    "positive": translatable("The positive class"),
    "negative": translatable("The negative class"),
}
_BOOKS = {name: book.title for name, book in TEXTBOOKS.items()}
_RULES = {"perceptron": "Perceptron"} | {name: it.title.template for name, it in RULES.items()}
_CUSTOM = ("textbook", "custom")
CONVENTIONS = ("tie", "doubled")
_POLYNOMIAL = ("kernel", "polynomial")


class Settings(Strict):
    textbook: Annotated[str, About(translatable("Textbook"), _BOOKS)] = "li-hang"
    rule: Annotated[str, AfterValidator(as_rule), About("The rule", _RULES, control=False)] = (
        "perceptron"
    )
    margin: Annotated[
        float, AfterValidator(as_margin), About(translatable("Margin μ"), needs=("rule", "margin"))
    ] = 1.0
    tie: Annotated[Tie, About(translatable("A score of 0 is"), _TIES, _CUSTOM)] = "mistake"
    doubled: Annotated[bool, About(translatable("Double the step"), needs=_CUSTOM)] = False
    eta: Annotated[float, AfterValidator(as_rate), About(translatable("Learning rate {rate}"))] = (
        1.0
    )
    order: Annotated[OrderName, About(translatable("Order of mistakes"), _ORDERS)] = "cyclic"
    seed: Annotated[Seed, About(translatable("Seed"), needs=("order", "random"))] = 0
    start: Annotated[
        tuple[float, ...] | None,
        Field(max_length=MAX_FEATURES + 1),
        About(translatable("Start: w, then {b}")),
    ] = None
    bias: Annotated[bool, About(translatable("Learn the bias {b}"))] = True
    picks: Annotated[
        tuple[int, ...],
        Field(max_length=MAX_PICKS),
        About("Points to use first, counted from 0", control=False),
    ] = ()
    form: Annotated[Form, About("The form of the algorithm", control=False)] = "primal"
    kernel: Annotated[KernelName, About("All but linear imply the dual", control=False)] = "linear"
    degree: Annotated[
        int, Field(ge=1, le=MAX_DEGREE), About(translatable("Degree p"), needs=_POLYNOMIAL)
    ] = 2
    offset: Annotated[float, About(translatable("Constant c"), needs=_POLYNOMIAL)] = 1.0
    sigma: Annotated[float, About(translatable("Width σ"), needs=("kernel", "rbf"))] = 1.0
    max_updates: Annotated[
        int | None, Field(ge=0, le=MAX_UPDATES), About("Where to stop", control=False)
    ] = None
    """None leaves the limit to whoever runs the scene."""
    max_epochs: Annotated[
        int | None, Field(ge=0, le=MAX_UPDATES), About(translatable("Most epochs"))
    ] = None
    holdout: Annotated[
        float, Field(ge=0, le=0.9), About("The share of points to test on", control=False)
    ] = 0.0

    @model_validator(mode="before")
    @classmethod
    def _follows_its_textbook(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        name = given.get("textbook", "custom" if given.keys() & set(CONVENTIONS) else "li-hang")
        if not isinstance(name, str) or name not in TEXTBOOKS:
            raise InputError("The textbooks are {names}.", names=", ".join(TEXTBOOKS))
        return (
            {key: getattr(TEXTBOOKS[name], key) for key in CONVENTIONS} | given | {"textbook": name}
        )

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        for key in CONVENTIONS if self.textbook != "custom" else ():
            if getattr(self, key) != getattr(TEXTBOOKS[self.textbook], key):
                raise InputError(
                    "“{key}={value}” contradicts “textbook={name}”. Leave one out.",
                    key=key, value=getattr(self, key), name=self.textbook,
                )  # fmt: skip
        self.options()  # for the kernel's own checks
        return self

    @property
    def dual(self) -> bool:
        return self.form == "dual" or self.kernel != "linear"

    def options(self) -> dict[str, Any]:
        """Keywords for train(), apart from the limit."""
        kernel = Kernel(self.kernel, self.degree, self.offset, self.sigma)
        apart = {"degree", "offset", "sigma", "max_updates", "textbook", "holdout"}
        # These may be left over from another rule, or come with a textbook.
        apart |= {"margin", "doubled"} - settings_of_rule(self.rule)
        return {name: value for name, value in self if name not in apart} | {"kernel": kernel}

    def is_idle(self, name: str) -> bool:
        """Whether a setting does nothing now, like the seed of an order that is not random."""
        needs = ABOUT[name].needs
        return needs is not None and getattr(self, needs[0]) != needs[1]

    def in_force(self, usual: Settings | None = None) -> dict[str, Any]:
        """The settings that differ from the usual ones, and can change the run."""
        usual = usual or Settings()
        differing = {name: value for name, value in self if value != getattr(usual, name)}
        if not any(self.start or ()) and not any(usual.start or ()):
            differing.pop("start", None)  # zeros that are spelt out are still the usual start
        return {name: value for name, value in differing.items() if not self.is_idle(name)}


ABOUT = {
    name: next(note for note in info.metadata if isinstance(note, About))
    for name, info in Settings.model_fields.items()
}
