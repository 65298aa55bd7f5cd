"""The conversation with one browser: numbered edits come in, and one message goes out."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from perceptron_app.controls import Control
from perceptron_app.exports.menu import Scripts
from perceptron_app.player import assets
from perceptron_app.protocol import edits
from perceptron_app.protocol.messages import DrawnCard, Message, tabs_of
from perceptron_app.protocol.packing import pack
from perceptron_app.protocol.payload import Page
from perceptron_app.scene.links import scene_query
from perceptron_app.scene.validation import explained
from perceptron_app.scene.value import Scene
from perceptron_app.session import sharing
from perceptron_app.session.card import drawn_card, open_now
from perceptron_app.session.editing import apply
from perceptron_app.session.importer import Importer
from perceptron_app.session.places import address_of, local_name
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import translatable
from perceptron_core import InputError

_MISUNDERSTOOD = translatable("The page sent an edit that the lab did not understand. {cause}")


class Channel:
    def __init__(self, visitor: Visitor, scripts: Scripts = assets.scripts) -> None:
        self.visitor = visitor
        self.session = secrets.token_hex(8)
        self.acknowledged = 0
        self._scripts = scripts
        self._importer = Importer(visitor)
        self._replies: dict[int, Any] = {}
        self._shown: tuple[Page, tuple[str, ...]] | None = None
        self._payload = b""
        self._ids: object = None
        self._ran = True
        self._revision = self._browser_has = 0
        self._addressed: tuple[Scene | None, Scene | None] = None, None
        self._address: tuple[str | None, str | None] = None, None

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

    def receive(self, message: object) -> None:
        with self.reporting(), explained(_MISUNDERSTOOD):
            batch = edits.Batch.model_validate(message)
            if batch.session != self.session:
                return  # meant for a session that is gone; the browser will restore and resend
            self._browser_has = batch.revision
            self._replies = {n: reply for n, reply in self._replies.items() if n >= batch.first}
            for number, edit in enumerate(batch.edits, batch.first):
                if number > self.acknowledged:
                    self.acknowledged = number
                    with self.reporting(), explained(_MISUNDERSTOOD):
                        self._handle(number, edits.reader().validate_python(edit))
            if batch.stopped:
                self._show_points_only(self.visitor.t("The run was stopped."))

    def _handle(self, number: int, edit: edits.Edit) -> None:
        match edit:
            case edits.Share():
                self._replies[number] = sharing.share(self.visitor, edit)
            case edits.Export():
                self._replies[number] = sharing.export(self.visitor, edit, self._scripts)
            case edits.Import():
                self._replies[number] = self._importer.answer(edit)
            case edits.Command(kind="go on") if not self._ran:
                self._shown = None
                self.visitor.go_to(self.visitor.first_step)
            case _:
                apply(self.visitor, edit)

    def _wanted(self) -> tuple[Page, tuple[str, ...]]:
        """What the payload is made from: the page, and the numbers that its card quotes."""
        card = open_now(self.visitor)
        return self.visitor.page, card.quoted(self.visitor.t.language) if card else ()

    def _show(self, payload: bytes, ran: bool) -> None:
        self._shown, self._payload, self._ran = self._wanted(), payload, ran
        self._revision += 1

    def _show_points_only(self, reason: str) -> None:
        self._show(self.visitor.page.points_only(self.visitor.t("Not run"), reason), ran=False)

    def _refresh(self) -> None:
        visitor, (page, quoted) = self.visitor, self._wanted()
        if (page, quoted) != self._shown:
            with self.reporting():
                make = partial(page.payload, quoted=quoted)
                self._show(visitor.compute(make, page.scene.points.big), ran=True)
        if (page, quoted) != self._shown:
            self._show_points_only(visitor.notice[1])
        if visitor.history.now.ids is not self._ids:
            self._ids, self._revision = visitor.history.now.ids, self._revision + 1

    def _scene_address(self) -> tuple[str | None, str | None]:
        """The scene's query if it fits a link, and the name of any scene the browser keeps."""
        visitor = self.visitor
        scenes = visitor.scene, visitor.own.now.scene if visitor.borrowed else None
        if scenes != self._addressed:
            query = scene_query(visitor.scene)
            kept = visitor.borrowed or query is None
            self._addressed = scenes
            self._address = query, local_name(visitor.own.now.scene) if kept else None
        return self._address

    def message(self, controls: list[Control] | None = None) -> bytes:
        """`controls` are for a host whose sidebar the player draws."""
        visitor, view = self.visitor, self.visitor.view
        card: DrawnCard | None = None
        with self.reporting():
            card = drawn_card(visitor)
        if not visitor.awaits_browser:
            self._refresh()
        news = self._revision != self._browser_has and not visitor.awaits_browser
        query, local = self._scene_address()
        return pack(
            Message(
                session=self.session,
                acknowledged=self.acknowledged,
                replies=self._replies,
                revision=self._revision,
                payload=self._payload if news else None,
                ids=visitor.shown_ids if news else None,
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
                address=address_of(visitor, query, local),
                local=local,
                borrowed=visitor.borrowed,
            )
        )
