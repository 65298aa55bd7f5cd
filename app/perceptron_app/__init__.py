"""The Perceptron Lab page and command line, and `show` for notebooks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from perceptron_app.hosts.notebook.widget import Lab


def show(X: ArrayLike, y: ArrayLike, **keywords: Any) -> Lab:
    """The live lab on your own data, in Jupyter or any notebook that shows anywidgets.

    It takes the keywords of `perceptron_core.train`. What you then click comes back as `lab.X`,
    `lab.y` and `lab.run`:

        lab = show([[3, 3], [4, 3], [1, 1]], [1, 1, -1], eta=0.5)
    """
    try:
        from perceptron_app.hosts.notebook.widget import Lab, scene_of
    except ModuleNotFoundError as missing:
        raise ImportError(f"show() needs {missing.name}: pip install anywidget") from None
    from IPython.display import display

    lab = Lab(scene_of(X, y, keywords))
    display(lab)  # type: ignore[no-untyped-call]
    return lab
