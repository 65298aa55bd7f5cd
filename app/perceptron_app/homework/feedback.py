"""What Practice says about the last answer, and about the work so far."""

from perceptron_app.homework.marking import Judgement, Marks, is_drawn
from perceptron_app.results.notation import notation_of
from perceptron_app.results.sentences import Verdict
from perceptron_app.scene.settings import Settings
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.checking.slips import SAYINGS

_SAYINGS: dict[Judgement, str] = {
    "right": translatable("Right."),
    "revealed": translatable("Shown, and recorded as shown."),
    "not a mistake": translatable("You chose a point that is not wrong. Work out its score again."),
    "out of turn": translatable("That point is wrong, but the order reaches another one first."),
    "missed a mistake": translatable("You have missed a wrong point. Work out every score."),
    # The same slips in code get the same words from `check`.
    "sign": SAYINGS["wrong sign"].template,
    "bias": SAYINGS["b not updated"].template,
    "half": translatable("That is half of the step. Look again at {rules}."),
    "eta": translatable("You seem to have forgotten {rate}. The whole step is multiplied by it."),
    "only b": translatable("w is right. Look again at {b_rule}."),
    "only w": translatable("{b} is right. Look again at {w_rule}, one coordinate at a time."),
    "other": translatable("Not yet. Start from the current weights, one coordinate at a time."),
}
_THRESHOLD_SIGN = translatable(
    "Check the signs: {w_rule}, but {b_rule}, since {b} is taken away in the score."
)


def feedback(marks: Marks, settings: Settings, t: Translator) -> tuple[str, str]:
    """The tone, and the words."""
    last = marks.tries[-1]
    step = marks.settled // 2
    if last.judgement == "right" and marks.asking == "weights" and is_drawn(marks.run, step):
        return "right", t("Right. This run uses point {point}.", point=marks.run.picks[step] + 1)
    notation = notation_of(settings)
    saying = _SAYINGS[last.judgement]
    if last.judgement == "only w" and not settings.bias:
        saying = _SAYINGS["other"]
    if last.judgement == "sign" and settings.bias and notation.symbols.threshold:
        saying = _THRESHOLD_SIGN
    words = t(
        saying,
        rules=", ".join(notation.rules),
        w_rule=notation.rules[0],
        b_rule=notation.rules[-1],
        b=notation.symbols.b,
        rate=notation.symbols.rate,
    )
    return last.judgement if last.settles else "wrong", words


def score_so_far(marks: Marks, t: Translator) -> Verdict:
    """It counts no question that is still to come, as that would tell when the run ends."""
    right = marks.settled - marks.revealed
    detail = t(
        "Right: {right}. Shown: {shown}. Wrong tries: {wrong}.",
        right=right,
        shown=marks.revealed,
        wrong=len(marks.slips),
    )
    if marks.asking:
        return Verdict("open", t("Your turn"), detail)
    if marks.revealed:
        return Verdict("open", t("Finished, with answers shown"), detail)
    return Verdict("good", t("Finished"), detail)
