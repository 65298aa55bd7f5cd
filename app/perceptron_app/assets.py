"""The files that the player is made of. Plotly's script comes from the installed package."""

import gzip
import hashlib
import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from perceptron_app.i18n import LANGUAGES, catalogue

_PLOTLY = find_spec("plotly")
assert _PLOTLY is not None
assert _PLOTLY.origin is not None
PLOTLY_DATA = Path(_PLOTLY.origin).parent / "package_data"
PLAYER = Path(__file__).parent / "player"
PLOTLY_SCRIPT = "plotly.min.js"
STYLES = "player.css"
STRINGS = "strings.json"


@cache
def files() -> dict[str, bytes]:
    found = {path.relative_to(PLAYER).as_posix(): path.read_bytes() for path in sorted(PLAYER.rglob("*.js"))}
    found[STYLES] = b"\n".join(path.read_bytes() for path in sorted(PLAYER.glob("styles/*.css")))
    found[STRINGS] = json.dumps({code: catalogue(code) for code in LANGUAGES}, ensure_ascii=False).encode()
    found[PLOTLY_SCRIPT] = (PLOTLY_DATA / PLOTLY_SCRIPT).read_bytes()
    return found


@cache
def folder() -> str:
    """Named after its contents, so that browsers may keep every file in it for ever."""
    return f"player/{hashlib.sha256(b''.join(files().values())).hexdigest()[:12]}"


@cache
def zipped(name: str) -> bytes:
    return gzip.compress(files()[name], compresslevel=6)
