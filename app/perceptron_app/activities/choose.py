"""You choose: the run goes only as far as the student's picks."""

from perceptron_app.lenses.base import Act, Lens, VisitorActions
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict
from perceptron_app.results.verdict import your_turn
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable


class Choose(Lens):
    title = translatable("You choose")
    tab = False
    takes_any_rule = False

    def staged(self, scene: Scene) -> Scene:
        order = "cyclic" if scene.settings.order == "batch" else scene.settings.order
        return scene.with_settings(order=order, max_updates=len(scene.settings.picks))

    def verdict(self, result: Result, t: Translator) -> Verdict:
        return your_turn(result, t)

    def build(self, result: Result, t: Translator) -> tuple[str, None]:
        note = t(
            "Click a wrong point to use it for the next update. "
            "A different choice can end on a different line."
        )
        return note, None

    def act(self, visitor: VisitorActions, act: Act) -> None:
        picks = *visitor.scene.settings.picks[: act.step], visitor.index_of(act.point)
        visitor.set(picks=picks, order=self.staged(visitor.scene).settings.order, max_epochs=None)
