"""One row of marks. Everything in it but the names is recomputed from the answers."""

from collections.abc import Container

from perceptron_app.cli.hand_ins import HandIn
from perceptron_app.homework.marking import Marks
from perceptron_app.homework.tasks import Task
from perceptron_app.tables import as_text_cell
from perceptron_app.tables.cells import clean
from perceptron_core import InputError

COLUMNS = (
    "source", "student", "beside", "task", "task_id", "questions", "first_try", "later_try",
    "revealed", "unanswered", "wrong_tries", "slips", "problem", "score",
)  # fmt: skip


def row_of(hand_in: HandIn, wanted: Container[str]) -> dict[str, object]:
    """`wanted` has the ids of the tasks that were set. If it is empty, any will do."""
    row: dict[str, object] = {"source": hand_in.source, "beside": hand_in.beside}
    try:
        scene, practice = hand_in.opened()
        if practice is None:
            raise InputError("It was not made in Practice, so it holds no answers.")
        task = Task(scene, practice.exercise, practice.updates)
        row |= {"student": practice.student, "task": task.description}
        row["task_id"] = task.id
        if wanted and task.id not in wanted:
            raise InputError("This is not the task that was set.")
        row |= _figures(practice.marks(scene))
    except InputError as error:
        row["problem"] = str(error)
    except Exception as error:  # one damaged hand-in must not cost the class its marks
        row["problem"] = f"It is damaged, and could not be worked out ({type(error).__name__})."
    return {key: as_text_cell(clean(it)) if isinstance(it, str) else it for key, it in row.items()}


def _figures(marks: Marks) -> dict[str, object]:
    # Each update is two questions, and questions are counted from 0.
    slips = [f"k={slip.question // 2 + 1} {slip.judgement}" for slip in marks.slips]
    return {
        "questions": marks.questions,
        "first_try": marks.first_try,
        "later_try": marks.later_try,
        "revealed": marks.revealed,
        "unanswered": marks.questions - marks.settled,
        "wrong_tries": len(slips),
        "slips": "; ".join(slips),
        "score": _score(marks),
    }


def _score(marks: Marks) -> str:
    """Out of 100. A right first try earns a question's whole share, and a later one half."""
    if not marks.questions:
        return ""
    earned = marks.first_try + marks.later_try / 2
    return f"{round(100 * earned / marks.questions, 1):g}"
