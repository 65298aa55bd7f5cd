"""The one error that bad input raises."""

from functools import partial
from typing import Any


class InputError(ValueError):
    """Bad input. The English template stays apart from its values so that it can be translated."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.template, **self.values), ()
