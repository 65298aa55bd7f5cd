"""The lab's words and symbols. Cards link to them, and “?” lists them in this order."""

from typing import NamedTuple

from perceptron_app.text.i18n import translatable


class Term(NamedTuple):
    symbol: str
    """Empty for a term that is only a word."""
    name: str
    meaning: str
    colour: str = ""
    """That of the thing it names in the picture."""


GLOSSARY = {
    "x": Term(
        "x",
        translatable("point"),
        translatable("One example, as a list of numbers. Each number is one of its features."),
    ),
    "y": Term("y", translatable("label"), translatable("A point's true class: +1 or −1.")),
    "positive": Term(
        "+1", translatable("positive class"), translatable("The blue circles."), "positive"
    ),
    "negative": Term(
        "−1", translatable("negative class"), translatable("The orange diamonds."), "negative"
    ),
    "w": Term(
        "w",
        translatable("weights"),
        translatable("One number for each feature. As an arrow, w points to the line's blue side."),
    ),
    "b": Term(
        "b",
        translatable("bias"),
        translatable(
            "A number that is added to every score. It shifts the line without turning it."
        ),
    ),
    "dot": Term(
        "w·x",
        translatable("dot product"),
        translatable("Multiply the two lists pair by pair, and add up: w₁x₁ + w₂x₂."),
    ),
    "score": Term(
        "",
        translatable("score"),
        translatable("w·x + b. Its sign is the guess. The line is where it is 0."),
    ),
    "mistake": Term(
        "",
        translatable("mistake"),
        translatable("A point on the wrong side of the line, or on it. It has a red square."),
        "wrong",
    ),
    "update": Term(
        "",
        translatable("update"),
        translatable("One change of w and b. The point that caused it has a purple ring."),
        "ring",
    ),
    "k": Term("k", translatable("update count"), translatable("How many updates have been made.")),
    "eta": Term(
        "η",
        translatable("learning rate"),
        translatable("Said “eta”. Every update is multiplied by it."),
        "ring",
    ),
    "converge": Term(
        "", translatable("converge"), translatable("To stop, because no mistake is left.")
    ),
    "separable": Term(
        "",
        translatable("separable"),
        translatable("Some straight line has every point on its own side."),
    ),
    "hyperplane": Term(
        "",
        translatable("hyperplane"),
        translatable("Where the score is 0: a line for two features, and a plane for three."),
    ),
    "epoch": Term("", translatable("epoch"), translatable("One pass over all the points.")),
    "alpha": Term(
        "α",
        translatable("use count"),
        translatable("Said “alpha”. For each point, η times the number of updates that it caused."),
    ),
    "length": Term(
        "‖w‖", translatable("length"), translatable("The length of an arrow: √(w₁² + w₂²).")
    ),
    "L": Term(
        "L",
        translatable("loss"),
        translatable("How far wrong the mistakes' scores are, all added up."),
    ),
    "x-hat": Term(
        "x̂", translatable("extended point"), translatable("x with a 1 added at its end.")
    ),
    "w-hat": Term(
        "ŵ",
        translatable("extended weights"),
        translatable("w with b added at its end, so that the score is ŵ·x̂."),
    ),
    "R": Term("R", translatable("radius"), translatable("The length of the longest x̂."), "muted"),
    "gamma": Term(
        "γ",
        translatable("best margin"),
        translatable(
            "Said “gamma”. The most room that a ŵ of length 1 can leave its closest point."
        ),
        "good",
    ),
    "w-opt": Term(
        "ŵₒₚₜ",
        translatable("best weights"),
        translatable("The ŵ of length 1 that leaves the margin γ. Its line is not the SVM's."),
        "good",
    ),
    "bound": Term(
        "",
        translatable("Novikoff's bound"),
        translatable("(R/γ)². On separable data, from a zero start, k never goes above it."),
    ),
    "G": Term(
        "G",
        translatable("Gram matrix"),
        translatable("A table of the dot product of every point with every other."),
    ),
    "hull": Term(
        "",
        translatable("hull"),
        translatable("The shape inside a rubber band that is stretched round one class."),
    ),
    "witness": Term(
        "",
        translatable("witness"),
        translatable("A spot inside both hulls. It proves that no line separates the classes."),
    ),
    "pocket": Term(
        "",
        translatable("pocket"),
        translatable("The weights with the fewest mistakes so far."),
        "good",
    ),
    "K": Term(
        "K",
        translatable("kernel"),
        translatable("A stand-in for the dot product, which lets the boundary curve."),
    ),
    "sigma": Term(
        "σ",
        translatable("width"),
        translatable("Said “sigma”. How far a point's influence reaches under the RBF kernel."),
    ),
    "test": Term(
        "",
        translatable("test set"),
        translatable("Points that are kept out of training, to see how well new ones are guessed."),
    ),
    "mu": Term(
        "μ",
        translatable("required margin"),
        translatable("Said “mu”. The margin perceptron updates until every y × score is above it."),
        "muted",
    ),
    "svm": Term(
        "",
        translatable("SVM"),
        translatable("The support vector machine. Its line leaves the widest empty band."),
        "good",
    ),
}
