"""A cap on work that is counted, not timed, so that every computer gives the same answer."""

from perceptron_core.support.deadline import checkpoint


class OverBudget(Exception):
    pass


class Budget:
    def __init__(self, seconds: float) -> None:
        self._left = seconds * 1e9

    def spend(self, nanoseconds: float) -> None:
        """Call this before each piece of work, with a rough estimate from its size."""
        checkpoint()
        self._left -= nanoseconds
        if self._left < 0:
            raise OverBudget
