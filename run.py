"""Sets the project up in .venv, then runs it. It needs only Python 3.15 or later.

python3 run.py [OPTIONS]        open the lab; the options are those of perceptron-lab
python3 run.py test [OPTIONS]   run the tests; the options are pytest's
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def venv_is_of_another_python() -> bool:
    """Setting it up again would keep its link to that Python, so it must be cleared."""
    config = VENV / "pyvenv.cfg"
    version = f"version = {sys.version_info.major}.{sys.version_info.minor}."
    return config.exists() and version.encode() not in config.read_bytes()


def install(extras: str) -> None:
    """Installs once for each state of the dependency lists, so later starts need no network."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    stamp = VENV / f"installed{extras}-{hashlib.sha256(lists + bytes(ROOT)).hexdigest()[:12]}"
    if not stamp.exists():
        print("Installing into .venv. This takes a minute or two, the first time only.", flush=True)
        options = ["--clear"] if venv_is_of_another_python() else []
        call(sys.executable, "-m", "venv", *options, VENV)
        call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}")
        stamp.touch()


def get_browser() -> None:
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return
    linux = sys.platform == "linux"
    if linux and platform.freedesktop_os_release()["ID"] == "debian":
        apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        call(*apt, "update")
        call(*apt, "install", "--yes", "chromium")
    else:
        with_libraries = ["--with-deps"] if shutil.which("apt-get") else []
        call(PYTHON, "-m", "playwright", "install", *with_libraries, "chromium")


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install("[test]")
        get_browser()
        os.chdir(ROOT)
        call(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:])
    else:
        install("")
        call(PYTHON, "-m", "perceptron_app", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 15):
        sys.exit("Perceptron Lab needs Python 3.15 or later.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
