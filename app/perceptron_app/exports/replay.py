"""One HTML file that holds the player, Plotly and the run, and needs no server or network."""

import base64
import json
import posixpath
import re
from dataclasses import replace

from perceptron_app import assets
from perceptron_app.exports.job import Job
from perceptron_app.lenses import TABS, lens_list
from perceptron_app.packing import pack
from perceptron_app.payload import build_payload

_RELATIVE_IMPORT = re.compile(r"""(from "|import\(`)(\.\.?/[^"`]+)""")
_POLICY = "default-src 'none'; script-src data: 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _module(name: str) -> str:
    """A data: address has no folder, so relative imports become names in the import map."""

    def absolute(match: re.Match[str]) -> str:
        return f"{match[1]}player/{posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))}"

    source = _RELATIVE_IMPORT.sub(absolute, assets.files()[name].decode())
    return f"data:text/javascript;charset=utf-8;base64,{_base64(source.encode())}"


def html_replay(job: Job) -> bytes:
    files = assets.files()
    view = replace(job.view, lens=job.view.lens if job.view.lens in TABS else TABS[0])
    # All of the user's text is inside this, where base64 keeps it from being read as markup.
    replay = pack(
        {
            "payload": build_payload(job.scene, view, job.t, *TABS),
            "language": job.t.language,
            "catalogues": json.loads(files[assets.STRINGS]),
            "lensList": lens_list(job.t),
            "lens": view.lens,
            "step": job.step,
        }
    )
    imports = {f"player/{name}": _module(name) for name in files if name.endswith(".js")
               and name != assets.PLOTLY_SCRIPT}
    return f"""<!doctype html>
<html lang="{job.t.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{job.t("Perceptron Lab")}</title>
<style>{files[assets.STYLES].decode()}</style>
<body class="pl-standalone">
<main></main>
<script src="data:text/javascript;charset=utf-8;base64,{_base64(files[assets.PLOTLY_SCRIPT])}"></script>
<script type="importmap">{json.dumps({"imports": imports})}</script>
<script type="module">
import {{ replay }} from "player/standalone.js";
replay(document.querySelector("main"), "{_base64(replay)}");
</script>
""".encode()
