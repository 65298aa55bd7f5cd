"""Talks to a channel as the player does."""

import base64
import json
from itertools import count

import numpy as np

from perceptron_app.session.channel import Channel
from perceptron_app.session.places import open_link
from perceptron_app.session.visitor import Visitor

_gestures = count(1)
_UNDOABLE = ("add", "move", "retype", "erase", "flip", "clear")


def unpack(data):
    end = 4 + int.from_bytes(data[:4], "little")

    def array(value):
        if "$array" not in value:
            return value
        return np.frombuffer(data, value["$array"], value["length"], end + value["offset"])

    return json.loads(bytes(data[4:end]), object_hook=array)


class Talk:
    def __init__(self, query="preset=book", on_site=False, **options):
        self.visitor = Visitor(**options)
        self.visitor.runs_browsers_code = on_site
        self.channel = Channel(self.visitor)
        open_link(self.visitor, query)
        self.hear()

    def hear(self):
        self.message = unpack(self.channel.message())
        if self.message["payload"] is not None:
            self.payload = unpack(self.message["payload"])
            self.ids = self.message["ids"].astype(int).tolist()
        return self.message

    def batch(self, edits, first=None, **more):
        first = first or self.channel.acknowledged + 1
        self.channel.receive(
            {"session": self.channel.session, "first": first, "edits": edits, **more}
        )
        return self.hear()

    def send(self, kind, **fields):
        gesture = {"gesture": next(_gestures)} if kind in _UNDOABLE else {}
        return self.batch([{"kind": kind, **gesture, **fields}])

    def ask(self, kind, **fields):
        return self.send(kind, **fields)["replies"][str(self.channel.acknowledged)]

    def use(self, name, value=None):
        return self.send("control", name=name, value=value)

    def act(self, action, **fields):
        return self.send("act", lens=self.message["lens"], action=action, **fields)

    def upload(self, content, wish="use", **choices):
        return self.ask(
            "import", file=base64.b64encode(content).decode(), wish=wish, choices=choices
        )

    def download(self, name):
        return self.ask("export", name=name, step=0)["content"].tobytes()

    @property
    def rows(self):
        points = self.visitor.scene.points
        return np.column_stack([points.X, points.y]).tolist()

    @property
    def settings(self):
        return self.visitor.scene.settings

    @property
    def notice(self):
        return self.message["notice"][1]

    @property
    def lens(self):
        """The open picture."""
        return self.payload["lenses"][self.message["lens"]]["pictures"][
            self.visitor.lens.open_picture
        ]
