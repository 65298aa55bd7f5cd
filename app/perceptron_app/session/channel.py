"""The conversation with one browser: numbered edits come in, and one message goes out."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple

from perceptron_app.controls import Control
from perceptron_app.exports.menu import Scripts
from perceptron_app.lenses.base import Act
from perceptron_app.player import assets
from perceptron_app.protocol import edits
from perceptron_app.protocol.messages import DrawnCard, Message, Restored, tabs_of
from perceptron_app.protocol.packing import pack
from perceptron_app.protocol.page import Page
from perceptron_app.scene.links import scene_query
from perceptron_app.scene.validation import explained
from perceptron_app.scene.value import Scene
from perceptron_app.session import sharing
from perceptron_app.session.card import drawn_card
from perceptron_app.session.editing import apply
from perceptron_app.session.importer import Importer
from perceptron_app.session.places import address_of, local_name, open_link
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import translatable
from perceptron_core import InputError

STOPPED = translatable("The work was stopped.")
_MISUNDERSTOOD = translatable("The page sent an edit that the lab did not understand. {cause}")

Stoppable = Callable[[], AbstractContextManager[object]]
"""Encloses work that the visitor may stop, and raises InputError if they do."""


class _Subject(NamedTuple):
    """All that a payload is made from."""

    page: Page
    quoted: tuple[str, ...]
    """The names of the numbers that the open card quotes."""


class _Drawing(NamedTuple):
    subject: _Subject
    payload: bytes
    has_run: bool


class _Location(NamedTuple):
    """How the browser finds the scenes again."""

    scenes: tuple[Scene, Scene | None]
    """The one on the stage, and the visitor's own if that is another."""
    query: str | None
    """The stage's scene as a link, if it fits one."""
    local: str | None
    """The name under which the browser keeps the visitor's own scene, if no link carries it."""


class Channel:
    def __init__(
        self,
        visitor: Visitor,
        scripts: Scripts = assets.scripts,
        stoppable: Stoppable = nullcontext,
    ) -> None:
        self.visitor = visitor
        self.session = secrets.token_hex(8)
        self.acknowledged = 0
        self._scripts = scripts
        self._stoppable = stoppable
        self._importer = Importer(visitor)
        self._replies: dict[int, Any] = {}
        self._drawing: _Drawing | None = None
        self._location: _Location | None = None
        self._ids: object = None
        self._revision = 0
        """Goes up whenever the payload or the points' ids change."""
        self._browsers_revision = 0
        self._instead_of_link: Page | None = None
        """What was left on show when a link failed to open."""

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Whatever goes wrong becomes a notice, so the page stays and says why."""
        t = self.visitor.t
        try:
            yield
        except InputError as error:
            self.visitor.say(t.error(error))
        except ImportError:
            self.visitor.say(t("A part of the lab could not be fetched. Check the connection."))
        except MemoryError:
            self.visitor.say(t("The lab ran out of memory. Your points are still here."))
        except Exception as error:
            logging.getLogger(__name__).exception("A request failed")
            cause = str(error)[:200] or type(error).__name__
            self.visitor.say(t("The lab could not do that: {cause}", cause=cause))

    def open(self, query: str) -> None:
        """Opens the link that the visitor arrived by."""
        with self.reporting(), self._opening_link():
            open_link(self.visitor, query)

    @contextmanager
    def _opening_link(self) -> Iterator[None]:
        """A link that fails stays in the address bar, to be mended, until the page changes."""
        self._instead_of_link = None
        try:
            yield
        except Exception:
            self._instead_of_link = self.visitor.page
            raise

    def receive(self, message: object) -> None:
        with self.reporting(), explained(_MISUNDERSTOOD):
            batch = edits.Batch.model_validate(message)
            if batch.session != self.session:
                return  # It is for a session that is gone. The browser will send it again.
            self._browsers_revision = batch.revision
            self._replies = {n: reply for n, reply in self._replies.items() if n >= batch.first}
            for number, edit in enumerate(batch.edits, batch.first):
                if number > self.acknowledged:
                    with self.reporting(), explained(_MISUNDERSTOOD):
                        self._handle(number, edits.reader().validate_python(edit))
                    # Only now, so that an edit which the host abandons is made when it comes again.
                    self.acknowledged = number
            if batch.stopped:
                self._draw_points_only(self.visitor.t(STOPPED))

    def _handle(self, number: int, edit: edits.Edit) -> None:
        visitor = self.visitor
        match edit:
            case edits.Share():
                self._replies[number] = sharing.share(visitor, edit)
            case edits.Export():
                with self._stoppable():
                    self._replies[number] = sharing.export(visitor, edit, self._scripts)
            case edits.Import():
                with self._stoppable():
                    self._replies[number] = self._importer.answer(edit)
            case Act():
                with self._stoppable():
                    apply(visitor, edit)
            case edits.Restore():
                with self._opening_link():
                    apply(visitor, edit)
                frame = visitor.history.now.frame
                self._replies[number] = Restored(frame=frame, cue=visitor.cue.serial)
            case edits.Command(kind="go on") if self._drawing and not self._drawing.has_run:
                self._drawing = None  # so that the run is tried again
                visitor.go_to(visitor.first_step)
            case _:
                apply(visitor, edit)

    def _subject(self) -> _Subject:
        card = self.visitor.card
        return _Subject(self.visitor.page, card.quoted(self.visitor.t.language) if card else ())

    def _draw_points_only(self, reason: str) -> None:
        payload = self.visitor.page.points_only(self.visitor.t("Not run"), reason)
        self._drawing = _Drawing(self._subject(), payload, has_run=False)
        self._revision += 1

    def _draw(self, subject: _Subject) -> None:
        """Runs the scene. If that fails, the points are drawn beside the reason."""
        with self.reporting():
            make = partial(subject.page.payload, quoted=subject.quoted)
            with self._stoppable():
                payload = self.visitor.compute(make, subject.page.scene.points.big)
            self._drawing = _Drawing(subject, payload, has_run=True)
            self._revision += 1
            return
        self._draw_points_only(self.visitor.notice[1])

    def _new_payload(self) -> bytes | None:
        """None if the browser has it already, or has yet to say which scene is to be shown."""
        if self.visitor.awaits_browser:
            return None
        subject = self._subject()
        if not self._drawing or self._drawing.subject != subject:
            self._draw(subject)
        ids = self.visitor.history.now.ids
        if ids is not self._ids:
            self._ids = ids
            self._revision += 1
        assert self._drawing
        return None if self._revision == self._browsers_revision else self._drawing.payload

    def _locate(self) -> _Location:
        visitor = self.visitor
        own = visitor.own.now.scene
        scenes = visitor.scene, own if visitor.borrowed else None
        if not self._location or self._location.scenes != scenes:
            query = scene_query(visitor.scene)
            link_carries_own = query is not None and not visitor.borrowed
            self._location = _Location(scenes, query, None if link_carries_own else local_name(own))
        return self._location

    def message(self, controls: list[Control] | None = None) -> bytes:
        """`controls` are for a host whose sidebar the player draws."""
        visitor, view = self.visitor, self.visitor.view
        card: DrawnCard | None = None
        with self.reporting():
            card = drawn_card(visitor)
        payload = self._new_payload()
        _, query, local = self._locate()
        if visitor.page != self._instead_of_link:
            self._instead_of_link = None
        return pack(
            Message(
                session=self.session,
                acknowledged=self.acknowledged,
                replies=self._replies,
                revision=self._revision,
                payload=payload,
                ids=visitor.shown_ids if payload else None,
                language=visitor.t.language,
                tabs=tabs_of(visitor.lenses, visitor.t),
                lens=view.lens,
                present=view.present,
                visits=view.visits,
                panels=view.panels,
                ahead=view.lesson is None if view.ahead is None else view.ahead,
                frame=visitor.history.now.frame,
                cue=visitor.cue,
                card=card,
                canUndo=bool(visitor.history.past) and not visitor.lens.locks,
                canRedo=bool(visitor.history.future) and not visitor.lens.locks,
                notice=visitor.notice,
                importRequest=visitor.import_request,
                controls=controls or [],
                address=None if self._instead_of_link else address_of(visitor, query, local),
                local=local,
                codeRuns=visitor.running_learner is not None,
                borrowed=visitor.borrowed,
            )
        )
