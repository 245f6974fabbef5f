"""`companion serve`."""

import errno
import os
import signal
import socket
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import waitress

from companion.cli import logs, welcome
from companion.cli.opening import DEFAULT_PORT, data_option, engine_of, opened, place, read_settings
from companion.config import Settings
from companion.evening.schema import migrate

MAX_CONNECTIONS = 400
# Above the app's own limits, which it explains in the sender's language.
MAX_REQUEST = 32 * 1024 * 1024


@click.command()
@click.option("--host", default="0.0.0.0", metavar="ADDRESS", help="Listen here only.  [default: everywhere]")
@click.option("--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), show_default=True)
@data_option
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the app, and show its address for phones."""
    settings = read_settings(data)
    # The port comes first, so that a second start never migrates under a server that is running.
    with _listen(host, port) as listener, opened(settings) as app:
        if not settings.database_url:
            _require_writable(settings.data)
        if copy := migrate(engine_of(app)):
            click.echo(f"The database was upgraded. A copy from before is in {copy}.")
        logs.start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        welcome.show(welcome.addresses(settings, *listener.getsockname()[:2]), place(settings))
        waitress.serve(app, sockets=[listener], **waitress_options(settings))


def waitress_options(settings: Settings) -> dict[str, Any]:
    options = {
        "threads": 4,
        "connection_limit": MAX_CONNECTIONS,
        "asyncore_use_poll": True,
        # A phone that has gone to sleep gives its connections back.
        "channel_timeout": 30,
        "cleanup_interval": 10,
        "max_request_body_size": MAX_REQUEST,
        "max_request_header_size": 32 * 1024,
        "url_prefix": urlsplit(settings.public_url or "").path,
        "ident": None,
    }
    if settings.trusted_proxy:
        options["trusted_proxy"] = settings.trusted_proxy
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Is Card Companion running already? Choose another with --port."
        else:
            problem = f"Cannot listen on {host}, port {port}: {error.strerror}"
        raise click.ClickException(problem) from error


def _require_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = os.strerror(errno.ENOTDIR) if folder.is_file() else error.strerror
        problem = f"Cannot write to the folder {folder}: {reason}. Choose another with --data."
        raise click.ClickException(problem) from error
