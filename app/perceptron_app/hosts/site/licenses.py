"""The text of licenses.txt, which covers all that a copy of the site hands on."""

import re
from importlib.metadata import distribution
from pathlib import Path

from perceptron_app.hosts.site import downloads

_LICENSE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")
# These come without a licence file.
_NOTICES = {
    downloads.PYODIDE: f"""Mozilla Public License 2.0. Its source and licence:
https://github.com/pyodide/pyodide
It includes Python, copyright the Python Software Foundation, under the PSF License:
https://docs.python.org/{downloads.PYTHON}/license.html
Python code is shipped as bytecode, without its tests and docstrings.""",
    "latex2mathml": """Copyright Ronie Martinez, under the MIT License, whose terms are given above.
https://github.com/roniemartinez/latex2mathml
Its table of symbols is copyright 2011 Günter Milde, under the LaTeX Project Public License 1.3.""",
    "Data": """Iris: E. Anderson and R. A. Fisher (1936), from the copy in Plotly's Python package.
Handwritten digits: E. Alpaydin and C. Kaynak (1998), under CC BY 4.0.
https://doi.org/10.24432/C50P49""",
}


def licenses(plotly: Path, libraries: dict[str, bytes]) -> bytes:
    """`plotly` is the folder of its npm package, and `libraries` the files of all the wheels."""
    texts = {
        "Perceptron Lab": distribution("perceptron-lab").read_text("licenses/LICENSE"),
        downloads.PLOTLY: (plotly / "LICENSE").read_text("utf-8"),
        **_NOTICES,
    }
    for path, content in libraries.items():
        if _LICENSE_FILE.search(path):
            texts[path] = content.decode()
    whole = "\n\n".join(f"==== {name} ====\n\n{text}" for name, text in texts.items())
    return whole.encode("utf-8-sig")  # a host may not say which encoding a text file has
