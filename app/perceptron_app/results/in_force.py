"""Every setting that is not the usual one, in a few words, so that none acts unseen."""

from perceptron_app.results.notation import notation_of
from perceptron_app.scene.settings import ABOUT, CONVENTIONS, Settings
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain, variable
from perceptron_core.relatives import RULES

_MOST_WEIGHTS = 4


def in_force(settings: Settings, t: Translator) -> dict[str, str]:
    """By the setting's name."""
    names = settings.in_force().keys()
    implied = {"textbook"} if settings.textbook == "custom" else set(CONVENTIONS)
    if settings.kernel != "linear":
        implied.add("form")
    return {name: _described(name, settings, t) for name in names if name not in implied}


def _described(name: str, settings: Settings, t: Translator) -> str:
    value, notation = getattr(settings, name), notation_of(settings)
    b = notation.symbols.b
    letters = {
        "eta": notation.symbols.rate,
        "margin": "μ",
        "sigma": "σ",
        "degree": "p",
        "offset": "c",
    }
    if name in letters:
        return f"{letters[name]} = {plain(value)}"
    match name:
        case "rule":
            return t.error(RULES[value].title)
        case "form":
            return t("Dual form (linear)")
        case "kernel":
            return t("RBF kernel") if value == "rbf" else t("Polynomial kernel")
        case "start":
            return t("Start: {weights}", weights=start_in_symbols(settings).replace("-", "−"))
        case "bias":
            return t("{b} is not learned", b=b)
        case "picks":
            return t("Points chosen by hand: {count:,}", count=len(value))
        case "holdout":
            return t("{share:.0%} held out", share=value)
        case "max_updates":
            return t("Stop at update {count:,}", count=value)
    about = ABOUT[name]
    if isinstance(value, bool):
        return t(about.label)
    shown = t(about.titles[value]) if about.titles else plain(value)
    return t("{setting}: {value}", setting=t(about.label), value=shown)


def start_in_symbols(settings: Settings) -> str:
    """A start is typed as w, then b. A book that writes w₀ or θ could suggest something else."""
    notation = notation_of(settings)
    *weights, bias = settings.start or (0,)
    parts = [f"{variable(j, 'w')} = {plain(weight)}" for j, weight in enumerate(weights, 1)]
    if len(parts) > _MOST_WEIGHTS:
        parts = [parts[0], "…", parts[-1]]
    return ", ".join([*parts, f"{notation.symbols.b} = {plain(notation.sign * bias)}"])
