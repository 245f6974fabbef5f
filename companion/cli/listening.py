"""The port, and waitress behind it."""

import errno
import gc
import socket
import sys
import time
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

import click
from waitress import wasyncore
from waitress.server import create_server

from companion.config import Settings

MAX_CONNECTIONS = 2000
# Windows can watch no more than 512 sockets.
_MAX_CONNECTIONS_ON_WINDOWS = 400
# For the database, and for large requests and answers, which wait in files.
_OTHER_OPEN_FILES = 100
# Above the app's own limits, which it explains in the sender's language.
MAX_REQUEST = 32 * 1024 * 1024
_A_CROWD = 100
# In seconds.
_REST_FOR_EACH_CONNECTION = 5e-6


def answer(app: WSGIApplication, listener: socket.socket, settings: Settings) -> None:
    """Until the process is told to stop. Requests that are under way are then finished."""
    _tune_python()
    sockets: dict[int, Any] = {}
    server = create_server(app, map=sockets, sockets=[listener], **_waitress_options(settings))
    try:
        while True:
            _tend(sockets, listener)
    except (SystemExit, KeyboardInterrupt):
        server.task_dispatcher.shutdown()


def _tune_python() -> None:
    # A request lets go of Python's lock at every query, and must win it back from any thread that is
    # working on a large evening. By default that takes 5 ms each time.
    sys.setswitchinterval(0.001)
    # What is loaded by now stays for good, so the garbage collector need not stop everyone to go through it.
    gc.freeze()


def _tend(sockets: dict[int, Any], listener: socket.socket) -> None:
    """One turn of waitress's own loop, made fit for a crowd.

    A turn goes through every connection, and lets in one newcomer at most. With a thousand phones and no
    rest between turns, that leaves little time for the threads that answer.
    """
    known = len(sockets)
    wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)
    door = {listener.fileno(): sockets[listener.fileno()]}
    while len(sockets) > known:
        known = len(sockets)
        wasyncore.loop(timeout=0, use_poll=True, map=door, count=1)
    if len(sockets) > _A_CROWD:
        time.sleep(_REST_FOR_EACH_CONNECTION * len(sockets))


def _waitress_options(settings: Settings) -> dict[str, Any]:
    options = {
        "threads": 4,
        "connection_limit": make_room_for_connections(),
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


def make_room_for_connections() -> int:
    """Each phone keeps a connection open. Returns how many the system lets this process have."""
    if sys.platform == "win32":
        return _MAX_CONNECTIONS_ON_WINDOWS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + _OTHER_OPEN_FILES
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted - _OTHER_OPEN_FILES


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Is Card Companion running already? Choose another with --port."
        else:
            problem = f"Cannot listen on {host}, port {port}: {error.strerror}"
        raise click.ClickException(problem) from error
