"""The perceptron, with the numbers that a student gets on paper.

Start with primal.py, which is the book's loop.
"""

from perceptron_core.analysis.hulls import convex_hull, solution_cone
from perceptron_core.analysis.loss import loss
from perceptron_core.analysis.margin import Report, novikoff
from perceptron_core.analysis.mistakes import mistakes_at
from perceptron_core.analysis.pocket import averaged, pocket
from perceptron_core.analysis.proof import envelopes, proof_chain
from perceptron_core.checking.checker import check
from perceptron_core.dual import gram_matrix
from perceptron_core.kernels import Kernel
from perceptron_core.run import Run
from perceptron_core.several_classes import multiclass
from perceptron_core.stepping import steps
from perceptron_core.support.errors import InputError
from perceptron_core.support_vectors import svm
from perceptron_core.training import train

__all__ = [
    "InputError",
    "Kernel",
    "Report",
    "Run",
    "averaged",
    "check",
    "convex_hull",
    "envelopes",
    "gram_matrix",
    "loss",
    "mistakes_at",
    "multiclass",
    "novikoff",
    "pocket",
    "proof_chain",
    "solution_cone",
    "steps",
    "svm",
    "train",
]
