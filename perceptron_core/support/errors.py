"""Sentences that can be translated, and the one error that bad input raises."""

from functools import partial
from typing import Any


class Message:
    """An English sentence. Its template stays apart from its values, for the page to translate."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class InputError(Message, ValueError):
    """Bad input, with a sentence that names the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        Message.__init__(self, template, **values)
        ValueError.__init__(self, str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.template, **self.values), ()
