"""Gathers what the browser needs to run the app's Python: Pyodide, the libraries and the app."""

import gzip
import io
import json
import re
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import perceptron_core
from perceptron_app.hosts.site import downloads
from perceptron_app.hosts.site.downloads import Report
from perceptron_app.hosts.site.licenses import licenses
from perceptron_app.player.assets import PLAYER_SCRIPT, PLOTLY_SCRIPT

Files = dict[str, bytes]

# One archive for each entry. Pin every dependency too: pip is not asked to resolve them.
_EAGER = {
    "numpy": "numpy==2.6.0",
    "pydantic": "pydantic==2.14.4 pydantic-core==2.50.5 annotated-types==0.9.0"
    " typing-extensions==4.16.0 typing-inspection==0.4.5",
}
_LAZY = {
    "segno": "segno==1.6.6",
    "chardet": "chardet==7.9.0",
    "calamine": "python-calamine==0.12.0",
    "markdown": "markdown-it-py==4.4.0 mdit-py-plugins==0.8.0 mdurl==0.1.2 latex2mathml==3.81.1",
}

# Only what serves to test, type-check, debug or extend a library, or needs a terminal or a socket.
_UNUSED_IN_WHEELS = re.compile(
    r"""(.*/)?tests/ | .*_tests\.cpython | .*\.(pyi|pxd|pyx|h|c|a)$ | .*\.dist-info/(RECORD|sboms)
    | numpy/(f2py|testing|_pyinstaller|random/_examples|conftest) | pydantic/(v1/|mypy)""",
    re.VERBOSE,
)
_UNUSED_IN_STDLIB = re.compile(
    r"""(_pyrepl|pdb|bdb|doctest|unittest|pydoc|pickletools|trace|profile|cProfile|pstats|dbm
    |modulefinder|xmlrpc|wsgiref|http/server|imaplib|poplib|smtplib|ftplib|mailbox|sqlite3)[./]""",
    re.VERBOSE,
)
_UNUSED_IN_APP = re.compile(r"perceptron_app/(hosts/streamlit/|hosts/notebook/|cli/|config\.toml)")
# Parts of Python and the eager libraries that the lab does not import as it starts. They make up
# one more lazy archive, so a wrong entry here costs time, and a missing one costs bytes.
_SELDOM_USED = re.compile(
    r"""(multiprocessing | concurrent/futures/(process|thread) | socketserver | http | mimetypes
    | urllib/(request|robotparser) | pyodide/(console|http) | xml/(dom|sax) | html/parser
    | argparse | optparse | configparser | plistlib | gettext | cmd | logging/(config|handlers)
    | tarfile | filecmp | fileinput | wave | statistics | difflib | calendar | _strptime
    | tracemalloc | timeit | compileall | symtable | pyclbr | tabnanny | stringprep | ctypes/util
    | _pyio | _pydatetime | _ast_unparse | asyncio/(windows_\w+|proactor_events|tools|__main__)
    | numpy/(ma|fft|polynomial|ctypeslib|linalg/lapack_lite|lib/recfunctions)
    | pydantic/(networks|color|experimental) | .*\.dist-info
    | os | site | codecs | _collections_abc | ntpath | posixpath | zipimport  # built into Python
    )[./] | email/(?!__init__) | encodings/(?!__init__|aliases|utf_8|ascii|latin_1)""",
    re.VERBOSE,
)
_HERE = Path(__file__).parent


def build(entry: str, extra: Files, report: Report) -> Files:
    """The worker calls functions of the module `entry`. `extra` adds files to Python's path."""
    pyodide = downloads.from_npm(downloads.PYODIDE, report)
    plotly = downloads.from_npm(downloads.PLOTLY, report)
    eager = {"stdlib": _unzip([pyodide / "python_stdlib.zip"], _UNUSED_IN_STDLIB)}
    eager |= _libraries(_EAGER, report)
    lazy = _libraries(_LAZY, report)
    every_file = {path: it for files in (eager | lazy).values() for path, it in files.items()}
    lazy["seldom"] = _take_out(_SELDOM_USED, eager)

    # Apart, so that a change to the app does not compile the libraries again.
    archives = _compile("libraries", eager | lazy, pyodide, report)
    archives |= _compile("app", {"app": app_files() | extra}, pyodide, report)
    # Compressed here and named plainly, so that a host's compression and MIME types don't matter.
    archives["wasm.bin"] = gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 6, mtime=0)
    packages = [f"{name}.bin" for name in (*_EAGER, "app")]
    plan = {
        "entry": entry,
        "abi": downloads.ABI,
        "packages": packages,
        "bytes": sum(len(archives[name]) for name in ("wasm.bin", "stdlib.bin", *packages)),
        "lazy": {module: f"{name}.bin" for name in lazy for module in modules_in(lazy[name])},
        "late": [*(f"{name}.bin" for name in lazy), PLOTLY_SCRIPT, PLAYER_SCRIPT],
    }
    return archives | {
        "worker.js": with_plan("worker.js", plan).encode(),
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),  # not every host knows .mjs
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        PLOTLY_SCRIPT: (plotly / "plotly-basic.min.js").read_bytes(),
        "licenses.txt": licenses(plotly, every_file),
    }


def with_plan(script: str, plan: object) -> str:
    """The text of one of this folder's scripts, with the plan in the place that it keeps for it."""
    return (_HERE / script).read_text("utf-8").replace('JSON.parse("{}")', json.dumps(plan))


def app_files() -> Files:
    files = {}
    for folder in (Path(perceptron_core.__path__[0]), _HERE.parents[1]):
        for file in folder.rglob("*"):
            path = file.relative_to(folder.parent).as_posix()
            if file.suffix in (".py", ".json", ".toml") and not _UNUSED_IN_APP.match(path):
                files[path] = file.read_bytes()
    return files


def modules_in(files: Files) -> list[str]:
    """The full names of the modules and packages that these files provide."""
    stems = (path.partition(".")[0] for path in files if path.endswith((".py", ".so")))
    return sorted({stem.removesuffix("/__init__").replace("/", ".") for stem in stems})


def _libraries(pins: dict[str, str], report: Report) -> dict[str, Files]:
    return {
        name: _unzip(downloads.wheels(pins[name].split(), report), _UNUSED_IN_WHEELS)
        for name in pins
    }


def _take_out(wanted: re.Pattern[str], archives: dict[str, Files]) -> Files:
    taken = {}
    for files in archives.values():
        for path in list(filter(wanted.match, files)):
            taken[path] = files.pop(path)
    return taken


def _unzip(archives: list[Path], unused: re.Pattern[str]) -> Files:
    files = {}
    for archive in archives:
        with ZipFile(archive) as zipped:
            for path in zipped.namelist():
                if not path.endswith("/") and not unused.match(path):
                    files[path] = zipped.read(path)
    return files


def _compile(what: str, sources: dict[str, Files], pyodide: Path, report: Report) -> Files:
    jobs = {f"{name}.zip": _zip(files) for name, files in sources.items()}
    script = _HERE / "bytecode.py"

    def fill(folder: Path) -> None:
        report(f"Compiling the {what} for the browser")
        for name, job in jobs.items():
            (folder / name).write_bytes(job)
        downloads.run(
            [downloads.node_tool("node"), _HERE / "compile.mjs", pyodide, script, folder],
            f"Pyodide could not compile the {what}. It needs Node.js 26 or later.",
        )
        for name in jobs:
            (folder / name).unlink()

    key = b"".join([repr([downloads.PYODIDE, *jobs]).encode(), script.read_bytes(), *jobs.values()])
    folder = downloads.cached(what, key, fill)
    return {f"{name}.bin": (folder / f"{name}.bin").read_bytes() for name in sources}


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for path in sorted(files):
            zipped.writestr(ZipInfo(path), files[path])  # a ZipInfo's date is fixed
    return buffer.getvalue()
