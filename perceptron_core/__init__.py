"""The perceptron, with the numbers that a student gets on paper."""

from perceptron_core.analysis.hulls import convex_hull, solution_cone
from perceptron_core.analysis.loss import loss
from perceptron_core.analysis.margin import Report, novikoff
from perceptron_core.analysis.mistakes import mistakes_at
from perceptron_core.analysis.pocket import averaged, pocket
from perceptron_core.analysis.proof import envelopes, proof_chain
from perceptron_core.kernels import Kernel, gram_matrix
from perceptron_core.primal import steps
from perceptron_core.run import Run
from perceptron_core.support.errors import InputError
from perceptron_core.training import train

__all__ = [
    "InputError",
    "Kernel",
    "Report",
    "Run",
    "averaged",
    "convex_hull",
    "envelopes",
    "gram_matrix",
    "loss",
    "mistakes_at",
    "novikoff",
    "pocket",
    "proof_chain",
    "solution_cone",
    "steps",
    "train",
]
