"""The lab in a notebook, as an anywidget whose Python is the kernel."""

import json
from typing import Any

import anywidget
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from perceptron_app.hosts.notebook.still import still
from perceptron_app.player import assets
from perceptron_app.results.verdict import verdict_of
from perceptron_app.session.channel import Channel
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_core import Run
from perceptron_core.support.numeric import Floats, Indices

# As a module, each lab has a player of its own. Plotly is sent once for the whole page.
_MODULE = f"""let Plotly;
{assets.scripts()[assets.PLAYER_SCRIPT].decode()}
const {{ render }} = perceptronLab["hosts/notebook.js"];
export default {{ render: (view) => render(view, (loaded) => {{ Plotly = loaded; }}) }};
"""


class Lab(anywidget.AnyWidget):
    """A live view. `X`, `y` and `run` follow what is done in it."""

    _esm = _MODULE

    def __init__(self, visitor: Visitor) -> None:
        super().__init__()
        self._visitor = visitor
        self._shown_in: int | None = None
        """The number of the cell in which it was last displayed."""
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
        """The run on the stage, as train(lab.X, lab.y) returns it."""
        return self._visitor.page.result().run

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A viewer with no kernel, such as GitHub's, falls back on the picture or the words."""
        bundle: Any = super()._repr_mimebundle_(**options)
        result = self._visitor.page.result()
        if not self._visitor.lens.locks:  # an exercise keeps its answer to itself
            bundle[0]["text/plain"] = ". ".join(verdict_of(result, self._visitor.t)[1:])
            if picture := still(result):
                bundle[0]["image/svg+xml"] = picture
        return bundle

    def _ipython_display_(self) -> None:
        """Once in a cell, though `show` displays it and it may be the cell's last value too."""
        cell = getattr(get_ipython(), "execution_count", None)
        if cell is None or cell != self._shown_in:
            self._shown_in = cell
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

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
