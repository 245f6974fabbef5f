"""Makes .venv for the other scripts, and runs things in it. Needs nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*extras: str) -> None:
    """Install the app with these extras, unless that is done and pyproject.toml is as it was."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Card Companion needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("app", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == fingerprint for stamp in stamps):
        return
    print(f"Setting up {VENV}. This takes a minute, the first time only.", flush=True)
    has_pip = PYTHON.exists() and succeeds("-m", "pip", "--version", quietly=True)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make the environment. On Debian and Ubuntu: sudo apt install python3-venv")
    project = f".[{','.join(extras)}]" if extras else "."
    if not succeeds("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", project):
        sys.exit("Could not install the packages. Is this machine online?")
    for stamp in stamps:
        stamp.write_text(fingerprint)


def succeeds(*arguments: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else None
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT, stdout=output) == 0


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, which then gets the signals and gives the exit status."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
