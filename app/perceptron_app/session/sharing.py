"""Answers the Share dialog: the link with its QR code and embed code, and downloads on demand."""

import html
from functools import partial

from perceptron_app.exports.menu import Job, Scripts, exports_of
from perceptron_app.protocol.edits import Export, Share
from perceptron_app.protocol.messages import Download, SavedFile, Shared
from perceptron_app.scene.links import encode, join, scene_query
from perceptron_app.session.classroom import reachable
from perceptron_app.session.places import view_query
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

_SCANNABLE = 1_500  # characters; a denser code cannot be read off a screen


def share(visitor: Visitor, request: Share) -> Shared:
    t = visitor.t
    offered = exports_of(visitor.page).items()
    downloads = [Download(name=name, title=t(each.title)) for name, each in offered]
    if not request.page:
        return Shared(link=None, embed=None, qr=None, note="", downloads=downloads)
    query = _query(visitor, request)
    if query is None:
        note = t("This scene is too big for a link. Download the scene file and send that.")
        return Shared(link=None, embed=None, qr=None, note=note, downloads=downloads)

    page, local_only = reachable(request.page)
    link = f"{page}?{query}"
    scannable = len(link) <= _SCANNABLE
    notes = []
    if visitor.running_learner:
        notes.append(t("Links and scene files carry the points, but never your code."))
    if local_only:
        notes.append(
            t(
                "This address works on this computer only. "
                "For a class, start with “perceptron-lab --classroom”, or publish a site."
            )
        )
    if not scannable:
        notes.append(t("The link is too long for a QR code."))
    return Shared(
        link=link,
        embed=_frame(f"{page}?{join('embed=true', query)}", t("Perceptron Lab")),
        qr=visitor.compute(partial(qr_code, link)) if scannable else None,
        note=" ".join(notes),
        downloads=downloads,
    )


def _query(visitor: Visitor, request: Share) -> str | None:
    """What is on the page, as a link's query. None if the scene is too big for one."""
    # The projector and the first visit are the sender's circumstances, not the reader's.
    left_out = ["present", "panels"] if visitor.view.panels == "welcome" else ["present"]
    view = view_query(visitor, *left_out)
    if visitor.fixed:
        return view
    scene = scene_query(visitor.scene)
    return scene and join(view, encode({"step": request.step, "visit": request.visit}), scene)


def _frame(link: str, title: str) -> str:
    return (
        f'<iframe src="{html.escape(link)}" title="{html.escape(title)}" '
        'width="100%" height="640" style="border:0"></iframe>'
    )


def qr_code(link: str) -> str:
    import segno  # the static site fetches it when it is first needed

    return segno.make_qr(link, error="l").svg_data_uri(light="#fff", omitsize=True)


def export(visitor: Visitor, request: Export, scripts: Scripts) -> SavedFile:
    chosen = exports_of(visitor.page).get(request.name)
    if chosen is None:
        raise InputError("That control is no longer on the page, so nothing was changed.")
    job = Job(
        visitor.page, request.step, request.frames, scripts, visitor.view.visits, request.visit
    )
    big = chosen.big or visitor.scene.points.big
    return SavedFile(file=chosen.file, content=visitor.compute(partial(chosen.make, job), big))
