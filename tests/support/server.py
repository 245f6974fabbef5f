"""A real `companion serve` on loopback, which a test can stop and start again."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

COMPANION = (sys.executable, "-m", "companion")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    for _ in range(1200):
        assert process.poll() is None, "the server did not start"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise AssertionError("the server never answered")


def only_these_settings(settings):
    """The environment, without whatever the person who runs the tests has set for their own server."""
    return {name: value for name, value in os.environ.items() if not name.startswith("COMPANION_")} | settings


class Client:
    """As much of Flask's test client as a `Table` needs, over real HTTP."""

    def __init__(self, connect, prefix=""):
        self._connect, self._prefix = connect, prefix

    def get(self, path, headers=None):
        return self._ask("GET", path, None, headers)

    def post(self, path, json=None, data=None, headers=None):
        return self._ask("POST", path, _encode(json) if data is None else data, headers)

    def _ask(self, method, path, body, headers):
        with closing(self._connect()) as connection:
            connection.request(method, self._prefix + path, body, headers or {})
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
        is_json = response.headers.get_content_type() == "application/json"
        return SimpleNamespace(
            status_code=response.status,
            headers=response.headers,
            text=text,
            json=json.loads(text) if is_json else None,
        )


def _encode(value):
    return json.dumps(value).encode()


class Server:
    def __init__(self, data, environment=None, database_url=None, command=COMPANION):
        self.data = data
        self.environment = {"COMPANION_DATABASE_URL": database_url or ""} | (environment or {})
        self.command = command
        self.port = free_port()
        self.process = None

    @property
    def client(self):
        return Client(lambda: HTTPConnection("127.0.0.1", self.port, timeout=60))

    def start(self):
        folder = ["--data", str(self.data)] if self.data else []
        self.process = subprocess.Popen(
            [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port), *folder],
            env=only_these_settings(self.environment),
            stdout=subprocess.DEVNULL,
        )
        try:
            wait_for_port(self.port, self.process)
            assert self.client.get("/healthz").status_code == 200
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        """Without warning, as in a crash."""
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
