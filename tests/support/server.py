"""A real `companion serve` on loopback, which a test can stop and start again."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from types import SimpleNamespace


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Client:
    """As much of Flask's test client as a `Table` needs, over real HTTP."""

    def __init__(self, url):
        self.url = url
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(self, path):
        return self._ask(urllib.request.Request(self.url + path))

    def post(self, path, json):
        return self._ask(urllib.request.Request(self.url + path, _encode(json)))

    def _ask(self, request):
        try:
            response = self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode()
        is_json = response.headers.get_content_type() == "application/json"
        return SimpleNamespace(
            status_code=response.status, text=text, json=json.loads(text) if is_json else None
        )


def _encode(value):
    return json.dumps(value).encode()


class Server:
    def __init__(self, data, environment=None):
        self.data = data
        self.environment = environment or {}
        self.port = free_port()
        self.process = None

    @property
    def client(self):
        return Client(f"http://127.0.0.1:{self.port}")

    def start(self):
        command = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("COMPANION_")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "companion", *command],
            env=inherited | self.environment,
            stdout=subprocess.DEVNULL,
        )
        for _ in range(1200):
            try:
                self.client.get("/healthz")
                return self
            except OSError:
                assert self.process.poll() is None, "the server did not start"
                time.sleep(0.05)
        raise AssertionError("the server never answered")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
