"""One HTML file that holds the player, Plotly and the run, and needs no server or network."""

import base64

from perceptron_app.lenses import LENSES
from perceptron_app.protocol.messages import Cue, ViewState, tabs_of
from perceptron_app.protocol.packing import pack
from perceptron_app.protocol.page import Page

_POLICY = (
    "default-src 'none'; script-src data: 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def html_replay(page: Page, cue: Cue, visits: bool, files: dict[str, bytes]) -> bytes:
    t, lens = page.t, page.lens
    lenses = LENSES if lens.tab else {lens.name: lens}
    view = ViewState(
        language=t.language,
        tabs=tabs_of(lenses, t),
        lens=lens.name,
        cue=cue,
        visits=visits,
        present=False,
        panels="all",
        ahead=True,
        frame=0,
        card=None,
        canUndo=False,
        canRedo=False,
    )
    # All of the user's text is inside this, where base64 keeps it from being read as markup.
    replay = pack([view, page.payload(*lenses.values())])
    scripts = "\n".join(
        f'<script src="data:text/javascript;charset=utf-8;base64,{_base64(script)}"></script>'
        for script in files.values()
    )
    return f"""<!doctype html>
<html lang="{t.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{t("Perceptron Lab")}</title>
<body class="pl-page">
<main class="pl-main"></main>
{scripts}
<script>
perceptronLab["hosts/replay.js"].replay(document.querySelector("main"), "{_base64(replay)}");
</script>
""".encode()
