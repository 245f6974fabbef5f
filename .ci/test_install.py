"""The app, installed as a user would install it. Not among the other tests, since it downloads packages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support.server import Server
from tests.support.table import Table

CHECKOUT = Path(__file__).resolve().parent.parent


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_elsewhere_it_serves_everything_and_keeps_its_data_with_the_user(
    source, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--quiet", "--disable-pip-version-check", source(tmp_path))
    user = {"XDG_DATA_HOME": os.fspath(tmp_path / "home")}

    with Server(data=None, environment=user, command=[programs / "companion"]) as server:
        client = server.client
        table = Table(client, names=("Åsa", "Bo"), first_cards=3)
        table.play((1, 1), (1, 2))
        page = BeautifulSoup(client.get(f"{table.page()}?lang=sv").text, "html.parser")
        files = [tag.get("href") or tag["src"] for tag in page.select("link[href], script[src]")]

        assert table.totals == {"Åsa": 4, "Bo": 0}
        assert "Regler" in page.nav.text
        assert {client.get(file).status_code for file in files} == {200}
        assert client.get("/api/rules?q=lappen&lang=sv").json["results"][0]["id"].startswith("vandatta.")
    assert (tmp_path / "home" / "card-companion" / "companion.sqlite3").is_file()
