"""Players on their own phones, for a `Table` on Flask's test client."""

from tests.support.pages import Page


def open_seats(table):
    Page.open(table.client, f"/e/{table.key}/share").press("Turn on")


def take_seat(table, name):
    """The seat's key."""
    answer = table.client.post(f"/e/{table.view_key}/seats", data={"player": table.ids[name]})
    return answer.location.split("/")[2]


def send_draft(table, key, name, value, **fields):
    status = table.sheet["drafts"] or {"round": 1, "attempt": 0}
    draft = {
        "round": status["round"],
        "attempt": status["attempt"],
        "player": table.ids[name],
        "value": value,
    }
    return table.client.post(f"{table.api(key)}/drafts", json=draft | fields)
