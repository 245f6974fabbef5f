"""Seating someone from the group in a game that has begun."""

import pytest

from tests.support.groups import Evening, Group
from tests.support.pages import Page


@pytest.fixture
def seats_form(client):
    """In a game that Kristina has not come to yet, on a phone that knows the group."""
    group = Group(client, ["Åsa", "Bo", "Kristina"])
    evening = group.evening("Åsa", "Bo")
    evening.start("points")
    client.get(f"/g/{group.key}")
    return group, Page.open(client, f"{evening.page()}/seats")


def test_a_latecomer_from_the_group_is_picked_without_typing(seats_form):
    _group, form = seats_form
    assert [chip["value"] for chip in form.html.select("[name=joins]")] == ["Kristina"]
    sheet = Evening.at(form.press("Save", {"joins": "Kristina"})).sheet
    assert sheet["players"] == ["Åsa", "Bo", "Kristina"]


@pytest.mark.parametrize(("answer", "new_people"), [("Kristina", []), ("", ["Kristna"])])
def test_a_latecomers_name_that_is_close_to_a_known_one_gets_a_question(seats_form, answer, new_people):
    group, form = seats_form
    asking = form.press("Save", {"latecomer": "Kristna", "joins": []})
    assert "Yes, it is Kristina" in asking.text
    for _ in range(2):
        saved = asking.press("Save", {"meant-kristna": answer, "joins": []})
    assert Evening.at(saved).sheet["players"] == ["Åsa", "Bo", answer or "Kristna"]
    assert list(group.ids) == ["Åsa", "Bo", "Kristina", *new_people]


def test_a_key_to_one_evening_does_not_show_who_else_is_in_the_group(app, seats_form):
    _group, form = seats_form
    assert "Kristina" not in Page.open(app.test_client(), form.url).text
