import os
import re
import signal
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import click
import pytest
import segno

from companion.cli import welcome
from companion.config import Settings
from tests.support.server import COMPANION, Server, only_these_settings

SERVE = (*COMPANION, "serve", "--host", "127.0.0.1", "--port", "0")
PUBLIC = "https://table.test/cards"


def complaint(data, *arguments, **settings):
    """The one line with which `companion serve` gives up."""
    command = [*SERVE, "--data", data, *arguments]
    result = subprocess.run(command, env=only_these_settings(settings), capture_output=True, timeout=60)
    lines = (result.stdout + result.stderr).decode().splitlines()
    assert (result.returncode, len(lines)) == (1, 1), lines
    return lines[0]


def greeting(data, **settings):
    """What it prints on starting. It is then asked to stop."""
    environment = only_these_settings(settings)
    with subprocess.Popen([*SERVE, "--data", data], env=environment, stdout=subprocess.PIPE) as process:
        lines = []
        for line in process.stdout:
            lines.append(line.decode().rstrip("\r\n"))
            if b"Ctrl+C" in line:
                process.send_signal(signal.SIGTERM)
    assert process.returncode == 0 or os.name == "nt"
    return lines


def modules(url):
    return [[bool(dark) for dark in row] for row in segno.make_qr(url).matrix_iter(border=2)]


def test_it_makes_its_folder_says_where_it_is_and_leaves_one_whole_file_when_stopped(tmp_path):
    data = tmp_path / "new" / "folder 100% #1?"
    text = "\n".join(greeting(data))
    assert re.search(r"Open http://127.0.0.1:[1-9]\d+/ on this computer", text)
    assert str(data / "companion.sqlite3") in text
    assert [file.name for file in data.iterdir()] == ["companion.sqlite3"]


def test_it_draws_the_qr_code_of_the_address(tmp_path):
    lines = greeting(tmp_path, COMPANION_PUBLIC_URL=PUBLIC, PYTHONIOENCODING="utf-8")
    drawn = [line for line in lines if line and set(line) <= set("█▀▄ ")]
    rows = [[char not in light for char in line] for line in drawn for light in ("█▀", "█▄")]
    assert rows[:-1] == modules(f"{PUBLIC}/")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_block_letters_gets_the_same_code(tmp_path, encoding):
    lines = greeting(tmp_path / "Łukasz", COMPANION_PUBLIC_URL=PUBLIC, PYTHONIOENCODING=encoding)
    rows = [[char == " " for char in line[::2]] for line in lines if line.startswith("##")]
    assert rows == modules(f"{PUBLIC}/")


def test_phones_are_given_the_home_network_before_any_container_network(monkeypatch, capsys):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "192.168.1.20"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    welcome.show(welcome.addresses(Settings(), "0.0.0.0", 8000), "a file")
    said = capsys.readouterr().out
    assert "or open http://192.168.1.20:8000/" in said
    assert click.unstyle(welcome.qr_code("http://192.168.1.20:8000/")) in said


def test_a_busy_port_is_named_before_the_database_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(tmp_path, "--port", str(port))
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"Cannot write to the folder {tmp_path / 'file' / 'data'}" in complaint(tmp_path / "file" / "data")


def test_a_broken_database_is_named_and_kept(tmp_path):
    file = tmp_path / "companion.sqlite3"
    file.write_text("A shopping list. " * 100)
    assert f"Cannot use the database {file}: file is not a database" in complaint(tmp_path)
    assert file.read_text() == "A shopping list. " * 100


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    file = tmp_path / "companion.sqlite3"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    assert "from a newer version" in complaint(tmp_path)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {file: before}


def test_an_absent_postgres_database_is_named_without_its_password(tmp_path, postgres):
    line = complaint(tmp_path, COMPANION_DATABASE_URL=postgres.url("absent"))
    assert 'database "absent" does not exist' in line
    assert postgres.password not in line


def test_a_missing_driver_says_what_to_install(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError")
    settings = {"COMPANION_DATABASE_URL": "postgresql:///companion", "PYTHONPATH": str(tmp_path)}
    assert "pip install" in complaint(tmp_path, **settings)


def test_a_bad_setting_is_named(tmp_path):
    assert "COMPANION_TRUSTED_PROXY must be" in complaint(tmp_path, COMPANION_TRUSTED_PROXY="yes")


def greeting_on_a_terminal(data, **settings):
    pty = pytest.importorskip("pty", reason="Windows has no terminals to borrow")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*SERVE, "--data", data], env=only_these_settings(settings), stdout=theirs
    ) as process:
        os.close(theirs)
        try:
            said = b""
            while b"Ctrl+C" not in said:
                said += os.read(ours, 4096)
        finally:
            process.kill()
            os.close(ours)
    return said.decode()


def test_the_host_link_is_new_at_each_start_and_only_for_a_terminal_at_home(tmp_path):
    first, second = (re.findall(r"/host/([\w-]{22})", greeting_on_a_terminal(tmp_path)) for _ in range(2))
    assert len({*first, *second}) == 2
    assert "/host/" not in "".join(greeting(tmp_path))
    assert "/host/" not in greeting_on_a_terminal(tmp_path, COMPANION_PUBLIC_URL=PUBLIC)
    assert "/host/" not in greeting_on_a_terminal(tmp_path, COMPANION_TRUSTED_PROXY="127.0.0.1")


def test_a_crowd_that_arrives_at_once_is_answered_on_the_connections_that_it_keeps(tmp_path):
    with Server(tmp_path) as server, ExitStack() as open_lines:
        lines = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(150)]
        for line in lines:
            open_lines.enter_context(closing(line)).connect()
        sockets = [line.sock for line in lines]
        for _ in range(2):
            for line in lines:
                line.request("GET", "/healthz")
            assert {line.getresponse().read() for line in lines} == {b'{"status":"ok"}'}
        assert [line.sock for line in lines] == sockets
