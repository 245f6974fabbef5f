"""Saved evenings."""

import json
from pathlib import Path

FIRST_FORMAT = Path(__file__).parent.parent / "fixtures" / "evening-1.json"


def saved():
    return json.loads(FIRST_FORMAT.read_bytes())


def exported(client, key):
    return client.get(f"/api/evenings/{key}/export.json")


def open_everything(client, evening):
    """Every way of looking at an evening. None may fail."""
    page, api = f"/e/{evening['key']}", f"/api/evenings/{evening['key']}"
    urls = ["/", page, f"{page}/figures", f"{api}/export.csv", f"{api}/export.json"]
    for game in evening["games"]:
        urls.append(f"{api}/games/{game['id']}")
        views = ("", "/history", "/result", "/result.svg")
        urls += [f"{page}/games/{game['id']}{view}" for view in views]
    for url in urls:
        assert client.get(url).status_code == 200, url
