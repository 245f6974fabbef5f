"""The `companion` command."""

from pathlib import Path

import click
import waitress

from companion.app import create_app
from companion.config import Settings
from companion.evening.schema import migrate


@click.group()
def main() -> None:
    """Card Companion keeps the score for Pianot and Vändåtta."""


@main.command()
@click.option("--host", default="0.0.0.0")
@click.option("--port", default=8000)
@click.option("--data", type=click.Path(path_type=Path))
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the app."""
    settings = Settings.from_environment(data)
    settings.data.mkdir(parents=True, exist_ok=True)
    app = create_app(settings)
    migrate(app.extensions["store"].engine)
    waitress.serve(app, host=host, port=port, threads=4, connection_limit=400)
