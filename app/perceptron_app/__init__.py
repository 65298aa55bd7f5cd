"""The Perceptron Lab page and command line, and `show` for notebooks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from perceptron_app.hosts.notebook.widget import Lab
    from perceptron_core.support.numeric import Learner


def show(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learner: Learner | None = None,
    lens: str | None = None,
    picture: str | None = None,
    **keywords: Any,
) -> Lab:
    """The live lab on your own data, in Jupyter or any notebook that shows anywidgets.

    It takes the keywords of `perceptron_core.train`. What you then click comes back as `lab.X`,
    `lab.y` and `lab.run`:

        lab = show([[3, 3], [4, 3], [1, 1]], [1, 1, -1], eta=0.5)

    Args:
        X: One row for each point. A data frame's column names label the axes.
        y: Any two labels. The later one in sorted order is +1.
        learner: Your own function, to watch in place of the book's rule. Each click runs it again.
        lens: The tab to open, such as "proof".
        picture: The picture to open, such as "code".
    """
    try:
        from perceptron_app.hosts.notebook.widget import Lab
    except ModuleNotFoundError as missing:
        raise ImportError(f"show() needs {missing.name}: pip install anywidget") from None
    from IPython.display import display

    from perceptron_app.hosts.notebook.arguments import visitor_of

    lab = Lab(visitor_of(X, y, learner, lens, picture, keywords))
    display(lab)  # type: ignore[no-untyped-call]
    return lab
