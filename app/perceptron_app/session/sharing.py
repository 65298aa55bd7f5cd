"""Answers the Share dialog: the link with its QR code, and downloads on demand."""

from functools import partial

from perceptron_app.exports.menu import Job, Scripts, exports_of
from perceptron_app.protocol.edits import Export, Share
from perceptron_app.protocol.messages import Download, SavedFile, Shared
from perceptron_app.scene.links import join, scene_query
from perceptron_app.session.classroom import reachable
from perceptron_app.session.places import view_query
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

_SCANNABLE = 1_500  # characters; a denser code cannot be read off a screen


def share(visitor: Visitor, request: Share) -> Shared:
    t, query = visitor.t, scene_query(visitor.scene)
    offered = exports_of(visitor.lens).items()
    downloads = [Download(name=name, title=t(each.title)) for name, each in offered]
    link, code, notes = None, None, []
    if request.page and query is None:
        notes.append(t("This scene is too big for a link. Download the scene file and send that."))
    elif request.page:
        page, local_only = reachable(request.page)
        carried = None if visitor.fixed else join(f"step={request.step}", query)
        # The projector and the first visit are the sender's circumstances, not the reader's.
        own = ["present", *(["panels"] if visitor.view.panels == "welcome" else [])]
        link = f"{page}?{join(view_query(visitor, *own), carried)}"
        if local_only:
            notes.append(
                t(
                    "This address works on this computer only. "
                    "For a class, start with “perceptron-lab --classroom”, or publish a site."
                )
            )
        if len(link) > _SCANNABLE:
            notes.append(t("The link is too long for a QR code."))
        else:
            code = visitor.compute(partial(qr_code, link))
    return Shared(link=link, qr=code, note=" ".join(notes), downloads=downloads)


def qr_code(link: str) -> str:
    import segno  # the static site fetches it when it is first needed

    return segno.make_qr(link, error="l").svg_data_uri(light="#fff", omitsize=True)


def export(visitor: Visitor, request: Export, scripts: Scripts) -> SavedFile:
    chosen = exports_of(visitor.lens).get(request.name)
    if chosen is None:
        raise InputError("That control is no longer on the page, so nothing was changed.")
    job = Job(visitor.page, request.step, request.frames, scripts, visitor.view.visits)
    big = chosen.big or visitor.scene.points.big
    return SavedFile(file=chosen.file, content=visitor.compute(partial(chosen.make, job), big))
