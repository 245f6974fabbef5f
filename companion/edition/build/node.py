"""Pyodide under Node, for the steps that only the phone's own Python can do."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from companion.config import RESOURCES
from companion.edition.build import archives, cache
from companion.edition.build.archives import Files

HERE = Path(__file__).parent
PYODIDE = RESOURCES / "node_modules/pyodide"
XZ = RESOURCES / "node_modules/xz-decompress"


class CannotBuild(Exception):
    pass


def pinned_version(package: Path) -> str:
    return str(json.loads((RESOURCES / "package.json").read_bytes())["devDependencies"][package.name])


def _is_installed(package: Path) -> bool:
    description = package / "package.json"
    return description.exists() and json.loads(description.read_bytes())["version"] == pinned_version(package)


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise CannotBuild("It needs Node 18 or later, with npm.")
    if _is_installed(PYODIDE) and _is_installed(XZ):
        return
    command = [str(shutil.which("npm")), "install", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.call(command, cwd=RESOURCES):
        raise CannotBuild("npm could not install Pyodide. Is this machine online?")


def run(step: str, given: Files, *imported: bytes) -> Files:
    """Call a function of steps.py. With `imported` archives, Python starts on those alone."""
    inputs = [archives.pack(given), *imported]
    tools = [
        (HERE / name).read_bytes()
        for name in ("steps.py", "run-step.mjs", "archives.py", "../shell/start-python.js")
    ]
    depends_on = [pinned_version(PYODIDE).encode(), step.encode(), *tools, *inputs]
    return archives.unpack(cache.remembered(depends_on, lambda: _run(step, inputs)))


def _run(step: str, inputs: list[bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"input-{number}") for number in range(len(inputs))]
        for path, content in zip(paths, inputs, strict=True):
            path.write_bytes(content)
        output = Path(folder, "output")
        if subprocess.call(["node", HERE / "run-step.mjs", step, output, *paths]):
            raise CannotBuild(f"The step {step} failed under Pyodide.")
        return output.read_bytes()
