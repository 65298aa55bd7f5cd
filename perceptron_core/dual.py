"""The perceptron in its dual form: Algorithm 2.2 in Li Hang, Statistical Learning Methods.

It tests a point without forming w. The points enter only through the Gram matrix G, so a kernel
can take the place of x·z. `train(X, y, form="dual")` takes a quicker route to the same steps.
"""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.gram import gram_of
from perceptron_core.kernels import Kernel, KernelName, as_kernel, check_dual
from perceptron_core.primal import as_typed
from perceptron_core.support.deadline import paced
from perceptron_core.support.inputs import as_points
from perceptron_core.support.numeric import Floats, Table, Updates
from perceptron_core.support.problem import Problem


def dual_perceptron(X: Table, y: Table, eta: float = 1) -> Updates:
    """While some point has yᵢ(Σⱼ αⱼyⱼGⱼᵢ + b) ≤ 0, sets αᵢ ← αᵢ + η and b ← b + ηyᵢ.

    >>> *_, (w, b, i) = dual_perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> print(*w, b)
    1 1 -3
    """
    X, y, eta = map(as_typed, (X, y, eta))
    G = X @ X.T
    alpha = np.zeros_like(y)
    b = 0
    while True:
        mistakes = 0
        for i in range(len(X)):
            if y[i] * ((alpha * y) @ G[i] + b) <= 0:
                alpha[i] = alpha[i] + eta
                b = b + eta * y[i]
                mistakes += 1
                w = (alpha * y) @ X  # only to draw the line
                yield w, b, i
        if mistakes == 0:
            return


def gram_matrix(X: ArrayLike, kernel: Kernel | KernelName = "linear") -> Floats:
    """The Gram matrix Gᵢⱼ = K(xᵢ, xⱼ), which is xᵢ·xⱼ for the linear kernel.

    Args:
        X: One row for each point.
        kernel: As for `train`. Linear and polynomial values are exact, then rounded once.

    >>> gram_matrix([[3, 3], [4, 3], [1, 1]]).tolist()
    [[18.0, 21.0, 6.0], [21.0, 25.0, 7.0], [6.0, 7.0, 2.0]]
    """
    points, kernel = as_points(X), as_kernel(kernel)
    problem = Problem(points, np.ones(len(points)))
    check_dual(problem, kernel)
    gram = gram_of(problem, kernel)
    rows = [gram.floats(index) for index in paced(range(problem.size), 1)]
    return np.array(rows).reshape(problem.size, problem.size)
