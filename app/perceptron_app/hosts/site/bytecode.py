"""Runs on Pyodide during a build, since only the browser's Python can write its own bytecode.

Each NAME.zip in the working folder becomes NAME.bin, which worker.js unpacks: one line of JSON,
{path: size}, followed by the files' contents, all compressed.
"""

import gzip
import json
import marshal
from collections.abc import Iterator
from compression import zstd
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZipFile

_NEVER_STALE = b"\x01\0\0\0" + bytes(8)  # PEP 552: the source is not checked


def _compiled(path: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + _NEVER_STALE + marshal.dumps(code)


def _files(sources: ZipFile) -> Iterator[tuple[str, bytes]]:
    for path in sources.namelist():
        content = sources.read(path)
        if not path.endswith(".py"):
            yield path, content
        elif path.startswith("perceptron_core/"):  # the page shows its learners' source
            yield path, content
            yield cache_from_source(path), _compiled(path, content, 0)
        else:
            # The rest goes without source and docstrings, but Pyodide reads its own docstrings.
            yield path + "c", _compiled(path, content, 0 if "pyodide/" in path else 2)


if __name__ == "__main__":
    for job in sorted(Path().glob("*.zip")):
        with ZipFile(job) as sources:
            files = dict(_files(sources))
        index = json.dumps({path: len(content) for path, content in files.items()})
        whole = b"".join([index.encode(), b"\n", *files.values()])
        # Zstandard is a third smaller, but only Python can read it, and Python needs stdlib first.
        packed = gzip.compress(whole, mtime=0) if job.stem == "stdlib" else zstd.compress(whole, 19)
        job.with_suffix(".bin").write_bytes(packed)
