"""The Algorithm menu, and the buttons that clear a setting."""

from functools import partial

from perceptron_app.controls import Control, button, menu
from perceptron_app.session.changes import USUAL
from perceptron_app.session.visitor import Visitor
from perceptron_core.relatives import RULES, good_eta

_OWN = "own"


def algorithm_menu(visitor: Visitor) -> Control:
    t = visitor.t
    titles = {
        "primal": t("Primal form"),
        "dual": t("Dual form (linear)"),
        "polynomial": t("Polynomial kernel"),
        "rbf": t("RBF kernel"),
    }
    if visitor.lens.takes_any_rule or visitor.scene.settings.rule in RULES:
        titles |= {name: t.error(rule.title) for name, rule in RULES.items()}
    if visitor.learner and visitor.lens.takes_any_rule:
        titles[_OWN] = t("Your code")
    return menu("form", t("Algorithm"), _chosen(visitor), partial(_choose, visitor), titles)


def _chosen(visitor: Visitor) -> str:
    settings = visitor.scene.settings
    if visitor.running_learner:
        return _OWN
    if settings.rule in RULES:
        return settings.rule
    if settings.kernel != "linear":
        return settings.kernel
    # The two forms make the same run, and the Dual tab shows it in the dual form.
    return "dual" if visitor.view.lens == "dual" and not settings.start else settings.form


def _choose(visitor: Visitor, choice: str) -> None:
    dual = choice in ("dual", "polynomial", "rbf")
    if choice == _OWN:
        visitor.use_learner(visitor.learner)
    else:
        visitor.set(
            rule=choice if choice in RULES else "perceptron",
            form="dual" if dual else "primal",
            kernel=choice if choice in ("polynomial", "rbf") else "linear",
        )
        visitor.learner_chosen = False
    if dual and visitor.view.lens == "steps":
        visitor.open_lens("dual")
    elif not dual and visitor.view.lens == "dual":
        visitor.open_lens("steps")


def clearing_buttons(visitor: Visitor) -> list[Control]:
    """The player draws them from the payload's `inForce`."""
    names = [*visitor.scene.settings.in_force(), "code"]
    return [button(f"clear {name}", "", partial(_clear, visitor, name)) for name in names]


def _clear(visitor: Visitor, name: str) -> None:
    scene = visitor.scene
    if name == "code":
        visitor.learner_chosen = False
        visitor.follow_edit()
    elif name in ("rule", "form", "kernel"):
        _choose(visitor, "primal")
    elif name == "eta":
        visitor.set(eta=good_eta(scene.settings.rule, scene.points.X))
    else:
        visitor.set(**{name: getattr(USUAL, name)})
