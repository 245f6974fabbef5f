"""Fetching the app, and browsers that cannot run it."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.handset import PATIENCE
from tests.support.table import Table

IPHONE = """
  Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0)" });
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""


def test_a_broken_download_goes_on_where_it_stopped(new_handset, host, site, monkeypatch):
    page, asked = new_handset.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(IPHONE)
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    largest = max(site.glob("parts/*"), key=lambda part: part.stat().st_size)
    monkeypatch.setattr(host, "cuts", lambda path: path.endswith(largest.name))
    monkeypatch.setattr(host, "sent", [])
    with host:
        page.goto(f"{host.url}?lang=sv")
        new_handset.sees("Hämtningen avbröts")
        new_handset.sees("Lägg den på hemskärmen före första spelet")
        assert 0 < page.evaluate("document.querySelector('progress').value") < 1
        expect(page.locator("[data-progress]")).to_contain_text("MB")
        host.cuts = lambda _path: False
        new_handset.sees("Klar, även utan nät")

    parts = Counter(path for path in host.sent if path.startswith("/parts/"))
    assert parts == {f"/parts/{part.name}": 1 for part in site.glob("parts/*")}
    assert page.evaluate("window.askedToPersist") is True
    assert new_handset.client.get("/healthz").json == {"status": "ok"}
    assert Table(new_handset.client).sheet["due"] == {"round": 1, "part": "bids"}
    page.click("[data-open]")
    expect(page.locator("meta[name=in-phone]")).to_be_attached(timeout=PATIENCE)
    assert page.get_attribute("html", "lang") == "sv"
    assert [url for url in asked if not url.startswith(host.url)] == []


def test_an_iphone_that_keeps_scores_in_the_browser_is_still_shown_the_way_to_the_home_screen(handset):
    handset.page.add_init_script(IPHONE)
    handset.open("/").sees("before your first game")
    key = handset.client.post("/api/groups", json={"name": "Gänget"}).json["key"]
    handset.open(f"/g/{key}").open("/")
    handset.page.get_by_role("link", name="Add the app to the Home Screen").click()
    handset.sees("Choose Add to Home Screen")
    expect(handset.page.locator("main")).not_to_contain_text("before your first game")


def test_a_browser_without_webassembly_is_told_so(new_handset, host):
    """As in Safari's Lockdown Mode."""
    new_handset.page.add_init_script("delete window.WebAssembly")
    with host:
        new_handset.page.goto(host.url)
        new_handset.sees("This browser cannot run the app")
    expect(new_handset.page.locator("[data-rescue]")).to_be_hidden()
