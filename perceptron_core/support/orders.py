"""Which mistake is taken next. Both forms of the algorithm choose through this."""

import random
from collections.abc import Hashable, Iterable, Iterator
from numbers import Integral
from typing import Literal, Protocol, get_args

from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_count
from perceptron_core.support.numeric import Indices

OrderName = Literal["cyclic", "first", "random", "batch"]
ORDERS: tuple[OrderName, ...] = get_args(OrderName)


class Model(Protocol):
    """A perceptron part-way through learning, in either form."""

    def first_mistake(self, start: int) -> int | None:
        """The first mistake from this point on, wrapping round. After the last point comes 0."""

    def mistakes(self) -> Indices: ...

    def learn_from(self, i: int) -> None: ...

    def uses(self) -> Indices: ...

    def state(self) -> Hashable: ...

    def fingerprint(self) -> Hashable: ...


def check_order(name: OrderName) -> None:
    if name not in ORDERS:
        raise InputError("The order must be cyclic, first, random or batch, not {name}.", name=name)


class Order:
    def __init__(
        self,
        size: int,
        name: OrderName,
        seed: int | None,
        picks: Iterable[int] | None,
        max_epochs: int | None = None,
    ) -> None:
        check_order(name)
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError("The seed must be a whole number from 0, not {seed}.", seed=repr(seed))
        self.name, self.seed = name, int(seed or 0)
        self.given = [
            as_count(pick, "picks", size - 1) for pick in (() if picks is None else picks)
        ]
        self.has_epochs = name in ("cyclic", "batch") and not self.given
        self.max_epochs = max_epochs
        if self.given and name == "batch":
            raise InputError("The batch order uses every mistake at once, so it takes no picks.")
        if max_epochs is not None and self.given:
            raise InputError(
                "A limit on epochs counts passes over the data, so it cannot go with picks."
            )
        if max_epochs is not None and not self.has_epochs:
            raise InputError(
                "A limit on epochs needs the points in turn, or the batch order. "
                "Other orders have no epochs."
            )

    def mistakes(self, model: Model) -> Iterator[int]:
        """Yields one of the model's current mistakes (in batch, the lowest), until it has none."""
        for k, pick in enumerate(self.given):
            if model.first_mistake(pick) != pick:
                raise InputError(
                    "The pick for update {k}, point {point} (index {index}), "
                    "is not a mistake then.",
                    k=k + 1,
                    point=pick + 1,
                    index=pick,
                )
            yield pick
        if self.name == "random":
            # Python promises the same random() sequence in every version, so saved runs replay.
            draw = random.Random(self.seed).random
            while len(wrong := model.mistakes()):
                yield int(wrong[int(draw() * len(wrong))])
            return
        cyclic = self.name == "cyclic"
        resume = self.given[-1] + 1 if cyclic and self.given else 0
        while (index := model.first_mistake(resume)) is not None:
            yield index
            resume = index + 1 if cyclic else 0
