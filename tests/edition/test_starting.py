"""A browser stops an idle worker, so any tap may meet a cold start."""

from tests.support.handset import until
from tests.support.table import Table

KEPT = """async ([root, url]) => {
  const { Storage } = await import(`${root}shell/storage.js`);
  return Boolean(await new Storage(root).page(url));
}"""
# Python starts only when the test lets it.
HOLD_PYTHON = """() => {
  const instantiate = WebAssembly.instantiateStreaming;
  const released = new Promise((done) => { self.releasePython = done; });
  WebAssembly.instantiateStreaming = (...all) => released.then(() => instantiate(...all));
}"""


def test_a_game_reopens_and_takes_taps_before_python_has_started(handset):
    table = Table(handset.open_without_python().client)
    handset.open(table.page())
    table.play((3, 5, 2, 4), (3, 4, 2, 4))
    until(lambda: handset.page.evaluate(KEPT, [handset.root, handset.page.url]))
    handset.leave().stop_worker()
    worker = handset.open_without_python().worker()
    worker.evaluate(HOLD_PYTHON)

    handset.open(table.page())
    handset.sees("Round 2")
    for bid in (1, 2, 3, 4):
        handset.page.click(f'[data-key="number:{bid}"]')
    handset.sees("Working…")
    handset.page.wait_for_selector("tbody.unsent")

    worker.evaluate("releasePython()")
    handset.page.wait_for_selector("tbody.unsent", state="detached")
    handset.page.wait_for_selector("[data-working]", state="hidden")
    assert sorted(table.sheet["values"]["2/bids"].values()) == [1, 2, 3, 4]


def test_a_page_that_is_not_kept_shows_the_start_and_then_opens(handset):
    worker = handset.open_without_python().worker()
    worker.evaluate(HOLD_PYTHON)
    handset.leave()

    handset.page.goto(f"{handset.root}rules?lang=sv")
    handset.sees("Startar …")
    worker.evaluate("releasePython()")
    handset.page.wait_for_selector("meta[name=in-phone]", state="attached")
    assert handset.page.url == f"{handset.root}rules?lang=sv"
    # The worker's own jar has taken the cookie.
    assert handset.open("/").page.get_attribute("html", "lang") == "sv"
