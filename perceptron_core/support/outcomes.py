"""How a run can end, and how a long one reports on its way."""

from collections.abc import Callable
from typing import Literal

Outcome = Literal["converged", "cycle", "limit", "rounding", "stopped", "stuck", "diverged"]

ENDINGS: dict[Outcome, str] = {
    "converged": "Converged",  # it ended by itself, and its last weights get no point wrong
    "cycle": "In a cycle of period {period}",  # a state came back, so it would repeat for ever
    "limit": "Stopped at the limit",  # of updates or of epochs
    "rounding": "Stopped by rounding",  # one more RBF update would leave a sign in doubt
    "stopped": "Ended with mistakes left",  # a learner of your own returned too soon
    "stuck": "Stuck in a loop",  # it went on and on without changing the weights
    "diverged": "Blew up",  # the weights grew without bound, or were no longer numbers
}

Progress = Callable[[int], object]
PROGRESS_EVERY = 1_000
