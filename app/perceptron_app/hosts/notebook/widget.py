"""The lab in a notebook, as an anywidget whose Python is the kernel."""

import json
from typing import Any

import anywidget
import numpy as np
from numpy.typing import ArrayLike

from perceptron_app.player import assets
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.session.channel import Channel
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_core import Kernel, Run
from perceptron_core.support.inputs import as_points
from perceptron_core.support.labels import as_labels
from perceptron_core.support.numeric import Floats, Indices

# As a module, each lab has a player of its own. Plotly is sent once for the whole page.
_MODULE = f"""let Plotly;
{assets.scripts()[assets.PLAYER_SCRIPT].decode()}
const {{ render }} = perceptronLab["hosts/notebook.js"];
export default {{ render: (view) => render(view, (loaded) => {{ Plotly = loaded; }}) }};
"""


def scene_of(X: ArrayLike, y: ArrayLike, keywords: dict[str, Any]) -> Scene:
    """Takes what train() takes."""
    points, names = as_points(X), getattr(X, "columns", ())
    titles = tuple(name if isinstance(name, str) else "" for name in names)
    settings = {name: value for name, value in keywords.items() if value is not None}
    if isinstance(kernel := settings.get("kernel"), Kernel):
        settings |= vars(kernel) | {"kernel": kernel.name}
        del settings["name"]
    settings.pop("progress", None)
    scene = Scene(Points.of(points, as_labels(y, len(points))[0], titles)).with_settings(**settings)
    scene.check()
    return scene


class Lab(anywidget.AnyWidget):
    """A live view. `X`, `y` and `run` follow what is done in it."""

    _esm = _MODULE

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._visitor = Visitor()
        self._visitor.history = self._visitor.own = self._visitor.ids.history_of(scene)
        self._channels: dict[str, Channel] = {}
        """One for each place in the notebook where this lab is displayed."""
        self._parts: dict[str, list[bytes]] = {}
        """What has come so far of each view's batch."""
        self.on_msg(self._receive)

    @property
    def X(self) -> Floats:
        """The points on the stage, one row each."""
        return self._visitor.scene.points.X.copy()

    @property
    def y(self) -> Indices:
        """Their labels, as +1 and −1."""
        return self._visitor.scene.points.y.astype(np.intp)

    @property
    def run(self) -> Run:
        """The run on the stage, as train() returns it."""
        return self._visitor.page.result().run

    def _receive(self, _: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        view = content["view"]
        match content["says"]:
            case "no Plotly":
                self.send(
                    {"view": view, "says": "Plotly"}, [assets.scripts()[assets.PLOTLY_SCRIPT]]
                )
                return
            case "goodbye":
                self._channels.pop(view, None)
                return
            case "hello":
                self._visitor.browser_language = content["language"]
                self._channels[view] = Channel(self._visitor)
            case _ if view in self._channels:
                self._parts.setdefault(view, []).append(bytes(buffers[0]))
                if not content["last"]:
                    return
                self._channels[view].receive(json.loads(b"".join(self._parts.pop(view))))
        for name, channel in self._channels.items():
            self.send({"view": name, "says": "message"}, [channel.message(sidebar(self._visitor))])
