"""Writes the lab as plain files: a page, a service worker, and one folder with all the rest.

The folder is named after its contents, so a page can never load files from two builds.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path

from perceptron_app import lessons
from perceptron_app.hosts.site import bridge, downloads, runtime
from perceptron_app.hosts.site.downloads import Report
from perceptron_app.player import assets
from perceptron_app.protocol.packing import pack
from perceptron_app.scene.presets import IRIS_FILE, PRESETS, Fixed
from perceptron_app.session.channel import Channel
from perceptron_app.session.places import open_link
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_app.text.i18n import LANGUAGES, Translator, translatable
from perceptron_core import InputError

_HERE = Path(__file__).parent
_SIGNATURE = "Written by perceptron-lab site"
_OWN_FOLDER = re.compile(r"lab-[0-9a-f]{12}")
_FOR_THE_IMPORTER = ("chardet.bin", "calamine.bin")
_NOT_LOADED = translatable("The lab could not be loaded. Check the connection, then reload.")


def _first_message(query: str, language: str, run: bool) -> bytes:
    channel = Channel(Visitor(language))
    channel.session, channel.visitor.ids.last = "", 0  # so that equal builds are equal
    open_link(channel.visitor, query)
    channel.receive({"session": "", "first": 1, "edits": [], "stopped": not run})
    return channel.message(sidebar(channel.visitor))


def _first_messages(language: str) -> bytes:
    """What the page shows before Python is up, by link. A generator gives only its points."""
    runs = {f"preset={name}": isinstance(preset, Fixed) for name, preset in PRESETS.items()}
    runs |= dict.fromkeys(["", *(f"lesson={name}" for name in lessons.all_lessons())], True)
    return pack({query: _first_message(query, language, run) for query, run in runs.items()})


def _filled(template: str, plan: object, **texts: str) -> bytes:
    text = (_HERE / template).read_text("utf-8").replace('JSON.parse("{}")', json.dumps(plan))
    return re.sub(r"\{\{(\w+)\}\}", lambda name: texts[name[1]], text).encode()


def site_files(report: Report) -> dict[str, bytes]:
    extra = {
        "plotly/__init__.py": b"",
        f"plotly/package_data/{IRIS_FILE}": assets.plotly_file(IRIS_FILE).read_bytes(),
        **{f"{bridge.OWN_LESSONS}/{it.name}": it.read_bytes() for it in lessons.own_lesson_files()},
    }
    files = runtime.build(bridge.__name__, extra, report) | assets.scripts()
    plotly = downloads.from_npm(downloads.PLOTLY, report) / "plotly-basic.min.js"
    files[assets.PLOTLY_SCRIPT] = plotly.read_bytes()
    report("Drawing the first pictures")
    # Named as text, which hosts compress.
    files |= {f"first-{code}.txt": _first_messages(code) for code in LANGUAGES}
    files["icon.svg"] = (assets.PLAYER / "icon.svg").read_bytes()
    folder = f"lab-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    needed = [f"{folder}/{name}" for name in files if name not in _FOR_THE_IMPORTER]
    failures = {code: Translator(code)(_NOT_LOADED) for code in LANGUAGES}
    page = {"folder": folder, "failures": failures}
    return {f"{folder}/{name}": content for name, content in files.items()} | {
        "offline.js": _filled("offline.js", {"folder": folder, "needed": needed}),
        "index.html": _filled("index.html", page, folder=folder, floor=assets.floor_script()),
    }


def write_site(target: Path, report: Report) -> None:
    """Replaces an earlier build there, and touches nothing else."""
    try:
        for path in (target / "index.html", target / "offline.js"):
            if path.exists() and _SIGNATURE.encode() not in path.read_bytes():
                raise InputError("{file} is not the lab's. Choose another folder.", file=path)
        files = site_files(report)
        for name, content in files.items():  # the page comes last, once all that it names is there
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
        for path in target.iterdir():
            if _OWN_FOLDER.fullmatch(path.name) and f"{path.name}/worker.js" not in files:
                shutil.rmtree(path)
    except OSError as error:
        raise InputError(
            "Cannot write {file}: {cause}.", file=target, cause=error.strerror
        ) from None
