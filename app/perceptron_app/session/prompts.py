"""What the lab asks the page to do once: go to a step, show a notice, open the importer.

Each has a serial number, so the page can tell a new one from the one that it has already obeyed.
"""

from perceptron_app.protocol.messages import Cue


class Prompts:
    def __init__(self) -> None:
        self.cue = Cue()
        self.notice = (0, "")
        self.import_request = (0, False)

    def go_to(self, step: int | None = None, play: bool = False, visit: int | None = None) -> None:
        self.cue = Cue(self.cue.serial + 1, step, play, visit=visit)

    def follow_edit(self) -> None:
        self.cue = Cue(self.cue.serial + 1, edited=True)

    def say(self, text: str) -> None:
        self.notice = (self.notice[0] + 1, text)

    def ask_for_data(self, test: bool = False) -> None:
        self.import_request = (self.import_request[0] + 1, test)
