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
# The npm package comes without a licence file.
_NOTICE = f"""{downloads.PYODIDE} is under the Mozilla Public License 2.0. Its source and licence:
https://github.com/pyodide/pyodide
It includes Python, copyright the Python Software Foundation, under the PSF License:
https://docs.python.org/{downloads.PYTHON}/license.html
The libraries are shipped as bytecode, without their tests and docstrings."""
_HERE = Path(__file__).parent


def build(entry: str, extra: Files, report: Report) -> Files:
    """The worker calls functions of the module `entry`. `extra` adds files to Python's path."""
    pyodide = downloads.from_npm(downloads.PYODIDE, report)
    sources = {"stdlib": _unzip([pyodide / "python_stdlib.zip"], _UNUSED_IN_STDLIB)}
    for name, pins in (_EAGER | _LAZY).items():
        sources[name] = _unzip(downloads.wheels(pins.split(), report), _UNUSED_IN_WHEELS)
    # Apart, so that a change to the app does not compile the libraries again.
    archives = _compile("libraries", sources, pyodide, report)
    archives |= _compile("app", {"app": app_files() | extra}, pyodide, report)
    # Compressed here and named plainly, so that a host's compression and MIME types don't matter.
    archives["wasm.bin"] = gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 6, mtime=0)
    packages = [f"{name}.bin" for name in (*_EAGER, "app")]
    at_start = ["wasm.bin", "stdlib.bin", *packages]
    plan = {
        "entry": entry,
        "abi": downloads.ABI,
        "packages": packages,
        "bytes": sum(len(archives[name]) for name in at_start),
        "lazy": {module: f"{name}.bin" for name in _LAZY for module in top_level(sources[name])},
    }
    worker = (_HERE / "worker.js").read_text("utf-8")
    scripts = {
        "worker.js": worker.replace('JSON.parse("{}")', json.dumps(plan)).encode(),
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),  # not every host knows .mjs
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
    }
    return scripts | archives | {"licenses.txt": _licenses(sources)}


def app_files() -> Files:
    files = {}
    for folder in (Path(perceptron_core.__path__[0]), _HERE.parents[1]):
        for file in folder.rglob("*"):
            path = file.relative_to(folder.parent).as_posix()
            if file.suffix in (".py", ".json", ".toml") and not _UNUSED_IN_APP.match(path):
                files[path] = file.read_bytes()
    return files


def top_level(files: Files) -> list[str]:
    """The modules and packages that these files provide."""
    code = (path for path in files if path.endswith((".py", ".so")))
    return sorted({re.split(r"[./]", path)[0] for path in code})


def _licenses(sources: dict[str, Files]) -> bytes:
    texts = [
        f"==== {path} ====\n\n".encode() + content
        for files in sources.values()
        for path, content in files.items()
        if re.search(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)", path)
    ]
    return b"\n\n".join([_NOTICE.encode(), *texts])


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
