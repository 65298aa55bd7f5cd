"""The two scripts that the page loads. Plotly's comes from its installed package."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from perceptron_app.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_POINTS
from perceptron_app.player.bundle import bundle
from perceptron_app.text.glossary import GLOSSARY
from perceptron_app.text.i18n import LANGUAGES, Translator, catalogue, translatable

PLAYER = Path(__file__).parent
PLOTLY_SCRIPT = "plotly.min.js"
PLAYER_SCRIPT = "player.js"


def plotly_file(name: str) -> Path:
    """Found without importing Plotly, which is slow."""
    plotly = find_spec("plotly")
    assert plotly
    assert plotly.origin
    return Path(plotly.origin).parent / "package_data" / name


def text_of(name: str | Path) -> str:
    return (PLAYER / name).read_text(encoding="utf-8")


@cache
def scripts() -> dict[str, bytes]:
    """Plotly, and the player with its styles and translations."""
    paths = (path for path in sorted(PLAYER.rglob("*.js")) if path.name != "floor.js")
    resources = {
        "styles": "".join(map(text_of, sorted(PLAYER.glob("styles/*.css")))),
        "catalogues": {code: catalogue(code) for code in LANGUAGES},
        "glossary": {key: term._asdict() for key, term in GLOSSARY.items()},
        "limits": {"fileBytes": MAX_FILE_BYTES, "rows": MAX_POINTS, "features": MAX_FEATURES},
    }
    player = bundle({path.relative_to(PLAYER).as_posix(): text_of(path) for path in paths})
    player += f"perceptronLab.resources = {json.dumps(resources)};\n"
    return {PLOTLY_SCRIPT: plotly_file(PLOTLY_SCRIPT).read_bytes(), PLAYER_SCRIPT: player.encode()}


def floor_script() -> str:
    """For the top of a page: it mends what an old browser lacks, or says why it cannot."""
    reason = translatable(
        "This browser is too old for Perceptron Lab, which needs Safari 17, Chrome 112 or "
        "Firefox 115. Please update it, or open the link in another."
    )
    reasons = {code: Translator(code)(reason) for code in LANGUAGES}
    return (
        f"<script>var perceptronLabTooOld = {json.dumps(reasons)};\n{text_of('floor.js')}</script>"
    )
