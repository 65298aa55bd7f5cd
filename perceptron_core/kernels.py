"""Kernels and their Gram matrices."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.support.deadline import paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_numbers, as_points
from perceptron_core.support.numeric import Floats
from perceptron_core.support.problem import Problem

KernelName = Literal["linear", "polynomial", "rbf"]
KERNELS: tuple[KernelName, ...] = get_args(KernelName)
MAX_DEGREE = 10
MAX_DUAL_POINTS = 2_000
_LARGEST_VALUE_EXPONENT = 120


@dataclass(frozen=True)
class Kernel:
    """K(x, z), which takes the place of x·z in the dual form.

    Args:
        name: "linear" is x·z, "polynomial" (x·z + c)ᵖ, and "rbf" exp(−‖x − z‖² / 2σ²).
        degree: p, from 1 to 10.
        offset: c, which must not be negative.
        sigma: σ, the distance over which a point has a say.

    >>> Kernel("polynomial", degree=2, offset=1).matrix([[1, 2]], [[3, 0]]).tolist()
    [[16.0]]
    """

    name: KernelName = "linear"
    degree: int = 2
    offset: float = 1.0
    sigma: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            raise InputError(
                "The kernel must be linear, polynomial or rbf, not {name}.", name=self.name
            )
        if not isinstance(self.degree, Integral) or not 1 <= self.degree <= MAX_DEGREE:
            raise InputError("The degree must be a whole number from 1 to {most}.", most=MAX_DEGREE)
        if as_numbers(self.offset, "c") < 0:
            raise InputError("The kernel's constant c must not be negative.")
        if as_numbers(self.sigma, "σ") <= 0:
            raise InputError("The kernel's width σ must be positive.")

    def matrix(self, X: ArrayLike, Z: ArrayLike) -> Floats:
        """K(xᵢ, zⱼ) in floating point."""
        left, right = as_points(X), as_points(Z)
        if self.name == "rbf":
            squares = np.zeros((len(left), len(right)))
            for ours, theirs in paced(zip(left.T, right.T, strict=True), 1):
                squares += np.subtract.outer(ours, theirs) ** 2
            return np.exp(-squares / (2 * self.sigma**2))
        dots: Floats = left @ right.T
        return dots if self.name == "linear" else (dots + self.offset) ** self.degree


def as_kernel(kernel: Kernel | KernelName) -> Kernel:
    return kernel if isinstance(kernel, Kernel) else Kernel(kernel)


def check_dual(problem: Problem, kernel: Kernel) -> None:
    """Raises unless the dual form can run on this problem."""
    if problem.size > MAX_DUAL_POINTS:
        raise InputError(
            "The dual form and kernels take at most {most:,} points, because the Gram matrix "
            "grows as their square. This data has {count:,}.",
            most=MAX_DUAL_POINTS,
            count=problem.size,
        )
    if problem.fixed_threshold:
        raise InputError("The dual form and kernels have b = Σαy, so they take no fixed threshold.")
    if problem.start.any():
        raise InputError("The dual form and kernels start from α = 0, so the start must be zero.")
    largest = problem.lengths.max(initial=1) ** 2 + kernel.offset + 1
    if kernel.name == "polynomial" and kernel.degree * np.log10(largest) > _LARGEST_VALUE_EXPONENT:
        raise InputError(
            "The kernel's values pass the limit of 1e120. Lower the degree or rescale."
        )
