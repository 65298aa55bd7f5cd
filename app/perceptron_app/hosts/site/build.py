"""Writes the lab as plain files: a page, a service worker, and one folder with all the rest.

The folder is named after its contents, so a page can never load files from two builds.
"""

import hashlib
import io
import re
import shutil
import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from perceptron_app import lessons
from perceptron_app.hosts.site import bridge, runtime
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
_SIGNATURE = b"Written by perceptron-lab site"
_OWN_FOLDER = re.compile(r"lab-[0-9a-f]{12}")
# Why the lab or its Python did not load. loader.js tells which it is.
_CAUSES = {
    "download": translatable("The lab could not be loaded. Check the connection, then reload."),
    "missing": translatable(
        "A file of the lab is missing. The site may have been updated, so reload the page. "
        "If that does not help, tell its owner."
    ),
    "file type": translatable(
        "The site's host must send its .js files as text/javascript. Tell its owner."
    ),
    "sandbox": translatable(
        "The page round the lab keeps Python from running. Open the lab in a tab of its own, "
        "or give its frame allow-same-origin."
    ),
    "opened as a file": translatable(
        "The lab cannot run from a file on your disk. Put its folder on a web host, or run "
        "“python3 -m http.server --bind 127.0.0.1” in that folder and open the address it prints."
    ),
}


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


def _page(folder: str) -> bytes:
    causes = {
        code: {name: Translator(code)(text) for name, text in _CAUSES.items()} for code in LANGUAGES
    }
    parts = {
        "folder": folder,
        "floor": assets.floor_script(),
        "loader": runtime.with_plan("loader.js", {"folder": folder, "causes": causes}),
    }
    template = (_HERE / "index.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda name: parts[name[1]], template).encode()


def site_files(report: Report) -> dict[str, bytes]:
    extra = {
        "plotly/__init__.py": b"",
        f"plotly/package_data/{IRIS_FILE}": assets.plotly_file(IRIS_FILE).read_bytes(),
        **{f"{bridge.OWN_LESSONS}/{it.name}": it.read_bytes() for it in lessons.own_lesson_files()},
    }
    files = runtime.build(bridge.__name__, extra, report)
    files[assets.PLAYER_SCRIPT] = assets.scripts()[assets.PLAYER_SCRIPT]
    report("Drawing the first pictures")
    # Named as text, which hosts compress.
    files |= {f"first-{code}.txt": _first_messages(code) for code in LANGUAGES}
    files["icon.svg"] = (assets.PLAYER / "icon.svg").read_bytes()
    folder = f"lab-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    files = {f"{folder}/{name}": content for name, content in files.items()}
    offline = runtime.with_plan("offline.js", {"folder": folder, "needed": list(files)})
    # The page comes last, so that it is written once all that it names is there.
    return files | {"offline.js": offline.encode(), "index.html": _page(folder)}


def write_site(target: Path, report: Report) -> None:
    """Writes a folder, or one file if the name ends in .zip. It replaces only an earlier build."""
    try:
        if is_zip_name(target):
            _write_zip(target, report)
        else:
            _write_folder(target, report)
    except OSError as error:
        raise InputError(
            "Cannot write {file}: {cause}.", file=target, cause=error.strerror
        ) from None


def is_zip_name(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def _not_ours(path: Path) -> InputError:
    return InputError("{file} is not the lab's. Choose another name or folder.", file=path)


def _write_folder(target: Path, report: Report) -> None:
    for path in (target / "index.html", target / "offline.js"):
        if path.exists() and _SIGNATURE not in path.read_bytes():
            raise _not_ours(path)
    files = site_files(report)
    for name, content in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)
    for path in target.iterdir():
        if _OWN_FOLDER.fullmatch(path.name) and f"{path.name}/worker.js" not in files:
            shutil.rmtree(path)


def _write_zip(target: Path, report: Report) -> None:
    """index.html is at its top, where course platforms look for it."""
    if target.exists() and not (is_zipfile(target) and target.read_bytes().endswith(_SIGNATURE)):
        raise _not_ours(target)
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        zipped.comment = _SIGNATURE  # which ends the file
        for name, content in site_files(report).items():
            entry = ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16  # so that a web server may read it
            zipped.writestr(entry, content, ZIP_DEFLATED)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(buffer.getvalue())
