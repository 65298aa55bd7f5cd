"""Separability, R, γ and Novikoff's bound, decided from the data alone."""

from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.guess import guess_nearest
from perceptron_core._exact.inseparable import points_around_origin
from perceptron_core._exact.nearest import Nearest, nearest_point
from perceptron_core._exact.spaces import FeatureSpace, InputSpace, Space
from perceptron_core.kernels import Kernel, KernelName, as_kernel, check_dual
from perceptron_core.support import display
from perceptron_core.support.deadline import paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_margin
from perceptron_core.support.lattice import direction, distinct_rows, rounded
from perceptron_core.support.numeric import Floats, Indices, fraction
from perceptron_core.support.orders import OrderName, check_order
from perceptron_core.support.problem import Problem, Tie

_PRECISE = Context(prec=400)  # the bound's quadratic cancels digits when the start is large
_RBF_NOISE = 1e-11  # a γ² below this share of the kernel's spread loses digits to rounding


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `novikoff` found. γ, the bound and ŵ_opt are None where they are not known."""

    separable: bool | None
    """Strictly, with no point on the line. None is undecided: no certificate could be checked."""
    R: float
    farthest: int
    """The point that fixes R."""
    gamma: float | None = None
    bound: float | None = None
    """The most that `run.used` can reach, which outside the batch order is the updates."""
    w_opt: Floats | None = None
    """The best unit vector ŵ = (w, b). Under a kernel it has no coordinates."""
    margins: Floats | None = None
    """yᵢ(ŵ_opt·x̂ᵢ) for each point."""
    support: tuple[int, ...] = ()
    """The points that fix γ, or that prove the data not separable."""
    certificate: tuple[Fraction, ...] | None = None
    """Exact λ on the support. Σλᵢyᵢx̂ᵢ separates the data, or is 0 if nothing can."""
    witness: Floats | None = None
    """A point in both classes' convex hulls (linear, with the bias)."""
    fixed_b: float | None = None
    """With a fixed threshold, only lines with this b count."""

    def __repr__(self) -> str:
        figures = (f"{name} = {value}" for name, value in self._figures().items())
        return f"{self._verdict()}: {', '.join(figures)}"

    def _repr_html_(self) -> str:
        figures = self._figures()
        return display.table(self._verdict(), figures, [figures.values()])

    def _verdict(self) -> str:
        verdict = {True: "Separable", False: "Not separable", None: "Undecided"}[self.separable]
        if self.fixed_b is None:
            return verdict
        return f"{verdict} with b = {display.number(self.fixed_b)}"

    def _figures(self) -> dict[str, str]:
        numbers = {"R": self.R, "γ": self.gamma, "bound": self.bound}
        vectors = {"ŵ_opt": self.w_opt, "witness": self.witness}
        figures = {name: f"{it:.7g}" for name, it in numbers.items() if it is not None}
        return figures | {n: display.vector(it, 4) for n, it in vectors.items() if it is not None}


def novikoff(
    X: ArrayLike,
    y: ArrayLike,
    *,
    eta: float = 1.0,
    start: ArrayLike | None = None,
    bias: bool = True,
    tie: Tie = "mistake",
    doubled: bool = False,
    order: OrderName = "cyclic",
    kernel: Kernel | KernelName = "linear",
    margin: float = 0,
) -> Report:
    """Whether the data is separable and, if so, how many updates any run can take at most.

    With x̂ = (x, 1), R = max ‖x̂ᵢ‖, and γ is the largest min yᵢ(u·x̂ᵢ) over unit vectors u.
    From a zero start the bound is k ≤ (R/γ)², under any tie rule. In the batch order it is N(R/γ)²,
    and counts the points used. A fixed threshold has no bound, and only lines with that b count.

    Args:
        X, y, eta, start, bias, tie, doubled, order, kernel: As for `train`. η matters only with a
            non-zero start or a margin.
        margin: The margin perceptron's μ. Its bound from a zero start is (R² + 2μ/η)/γ².

    >>> report = novikoff([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> report.separable, round(report.R, 3), round(report.gamma, 3), report.bound
    (True, 5.099, 0.471, 117.0)
    """
    check_order(order)
    problem = Problem(X, y, eta, start, bias, tie, doubled, order == "batch")
    return report_on(problem, as_kernel(kernel), as_margin(margin))


def report_on(problem: Problem, kernel: Kernel, margin: float = 0) -> Report:
    if not problem.size:
        raise InputError("There are no points.")
    linear = kernel.name == "linear"
    if not linear:
        check_dual(problem, kernel)
    if problem.fixed_threshold:
        return _with_fixed_threshold(problem)
    space: Space = InputSpace(problem) if linear else FeatureSpace(problem, kernel)
    farthest, longest = space.longest
    radius_squared = Fraction(longest, space.unit)
    report = Report(None, _root(radius_squared), farthest)

    clash = clashing_points(problem)
    if clash:
        half = Fraction(1, 2)
        witness = problem.X[clash[0]].copy() if linear and problem.bias else None
        return replace(
            report, separable=False, support=clash, certificate=(half, half), witness=witness
        )

    guess = guess_nearest(space.vectors)
    nearest = nearest_point(space, guess)
    noise = _RBF_NOISE * _spread(problem, kernel) if kernel.name == "rbf" else 0
    if noise and not (nearest and nearest.tight and nearest.lowest > noise):
        return replace(report, separable=True)  # distinct points are independent under RBF
    if nearest and (nearest.lowest > 0 or nearest.square == 0):
        total = nearest.amounts.sum()
        shares = np.array([Fraction(amount, total) for amount in paced(nearest.amounts, 1)])
        report = replace(
            report,
            separable=nearest.lowest > 0,
            support=tuple(nearest.support.tolist()),
            certificate=tuple(shares),
        )
        if report.separable:
            # The most that one use of a point adds to ‖ŵ‖², over η². A batch of m ≤ N points
            # adds at most (mR)² ≤ m·NR².
            growth = radius_squared * problem.most_per_update + 2 * fraction(margin) / problem.rate
            return _with_margin(report, problem, space, nearest, growth)
        return replace(
            report, witness=_witness(problem, nearest.support, shares) if linear else None
        )
    if linear and (around := points_around_origin(problem, guess.support)):
        support = tuple(around[0].tolist())
        return replace(report, separable=False, support=support, witness=_witness(problem, *around))
    return report


def _with_fixed_threshold(problem: Problem) -> Report:
    """A line can be scaled to have this b exactly when it puts the origin on b's side."""
    X = np.vstack([problem.X, np.zeros(problem.features)])
    found = novikoff(X, np.append(problem.y, np.sign(problem.start[-1])))
    space = InputSpace(Problem(problem.X, problem.y, bias=False))
    farthest, longest = space.longest
    support = () if found.separable else tuple(i for i in found.support if i < problem.size)
    radius, b = _root(Fraction(longest, space.unit)), float(problem.start[-1])
    return Report(found.separable, radius, farthest, support=support, fixed_b=b)


def _spread(problem: Problem, kernel: Kernel) -> float:
    """About the largest 1 − K under RBF, but no less than its whole numbers can resolve."""
    return float(np.clip((np.ptp(problem.X, axis=0) ** 2).sum() / kernel.sigma**2, 1e-3, 1))


def clashing_points(problem: Problem) -> tuple[int, int] | None:
    """Two points on one spot with different labels, if there are any."""
    indices, first = np.arange(problem.size), problem.X[:, 0]
    if problem.size > 500:  # one column rules out most points far sooner
        shared = np.intersect1d(first[problem.y > 0], first[problem.y < 0])
        indices = indices[np.isin(first, shared)]
    firsts, places = distinct_rows(problem.X[indices])
    twins = indices[firsts[places]]
    clashes = (problem.y[twins] != problem.y[indices]).nonzero()[0]
    return (int(twins[clashes[0]]), int(indices[clashes[0]])) if len(clashes) else None


def _with_margin(
    report: Report, problem: Problem, space: Space, nearest: Nearest, growth: Fraction
) -> Report:
    # The margin that p really achieves, so the bound holds even where p is a hair off optimal.
    gamma_squared = nearest.lowest**2 / nearest.square
    if not nearest.tight or growth / gamma_squared > 1e300:
        return report
    total = nearest.amounts.sum()
    w_opt, overlap = None, Fraction(0)
    if isinstance(space, InputSpace):
        point = space.point(nearest.support, nearest.amounts)
        w_opt = direction(point)
        w_opt /= np.linalg.norm(w_opt)
        margins = problem.signed @ w_opt
        unit = total * problem.lattice.unit * problem.weight_unit
        overlap = Fraction(point @ np.array(problem.exact_start, dtype=object), unit)
    else:
        margins = rounded(nearest.scores, total * space.unit) / _root(nearest.square)
    gamma = _root(gamma_squared)
    bound = _bound(problem, growth, gamma_squared, overlap, nearest)
    return replace(
        report, gamma=gamma, bound=bound, w_opt=w_opt, margins=np.maximum(margins, gamma)
    )


def _bound(
    problem: Problem,
    growth: Fraction,
    gamma_squared: Fraction,
    overlap: Fraction,
    nearest: Nearest,
) -> float:
    """The larger root k of (a + kηγ)² = ‖ŵ₀‖² + kη²·growth, where a = ŵ₀·ŵ_opt = overlap / ‖p‖."""
    if not problem.start.any():
        return float(growth / gamma_squared)
    eta = problem.rate
    quadratic = eta**2 * gamma_squared
    linear = 2 * eta * overlap * nearest.lowest / nearest.square - eta**2 * growth
    constant = overlap**2 / nearest.square - sum(fraction(value) ** 2 for value in problem.start)
    with localcontext(_PRECISE):
        root = _decimal(linear**2 - 4 * quadratic * constant).sqrt()
        return max(0.0, float((root - _decimal(linear)) / _decimal(2 * quadratic)))


def _witness(problem: Problem, support: Indices, shares: Floats) -> Floats | None:
    if not problem.bias:
        return None
    positive = problem.y[support] > 0  # each class holds half of the total λ
    doubled, columns = 2 * shares[positive], problem.lattice.rows(support[positive]).T
    return np.array([doubled @ x / problem.lattice.unit for x in paced(columns, 1)], dtype=float)


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _root(value: Fraction) -> float:
    with localcontext(Context(prec=40)):
        return float(_decimal(value).sqrt())
