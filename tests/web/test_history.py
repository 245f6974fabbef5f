from tests.support.pages import Page
from tests.support.table import Table


def test_the_history_tells_phones_apart_in_plain_words(client):
    table = Table(client)
    for number, (agent, tag) in enumerate(
        [("iPhone", "3F2A"), ("X11; Linux", "BB0B"), ("iPhone", "77C1")], 1
    ):
        client.environ_base["HTTP_USER_AGENT"] = agent
        client.set_cookie("device", tag)
        table.enter(1, "adjust", {"Bo": number})
    times = Page.open(client, f"{table.page()}/history").html.select(".history time")
    assert [time.next_sibling.strip("· \n") for time in times] == ["iPhone 2", "Computer", "iPhone"]


def test_the_history_says_that_someone_no_longer_sits_out(client):
    table = Table(client)
    table.enter(1, "deal", {"resting": ["Bo"]})
    table.enter(1, "deal", {"resting": []})
    page = Page.open(client, f"{table.page()}/history")
    assert [line.text for line in page.html.select(".history p")] == ["Nobody sits out", "Sitting out: Bo"]
