from tests.support.table import Table


def test_a_page_drawn_before_is_never_shown_to_another_key_language_or_revision(client):
    table = Table(client)
    assert "<b>7</b>" not in client.get(table.page()).text
    table.enter(1, "bids", (7, 1, 1, 1))
    assert "<b>7</b>" in client.get(table.page()).text
    assert table.key not in client.get(table.page(table.view_key)).text
    assert '<span class="sr">Total</span>' in client.get(table.page()).text
    assert '<span class="sr">Total</span>' not in client.get(f"{table.page()}?lang=sv").text
