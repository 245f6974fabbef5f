"""The `companion` command."""

import io
import sys

import click

from companion.cli import serving, upkeep


@click.group(commands=[serving.serve, upkeep.links, upkeep.backup, upkeep.prune])
@click.version_option(package_name="card-companion", message="%(version)s")
def main() -> None:
    """Card Companion keeps the score for the card games Pianot and Vändåtta."""
    # A name or a folder can have letters that the console lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
