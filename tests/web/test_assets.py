import gzip
import re

from tests.support.table import Table


def test_a_game_page_names_every_module_that_it_needs_and_all_are_cached_by_content(client):
    urls = re.findall(r'"(/static/[^"]+\.(?:js|css))"', client.get(Table(client).page()).text)
    assert any(url.endswith("/js/sheet/outbox.js") for url in urls)
    for url in urls:
        answer = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert "immutable" in answer.headers["Cache-Control"]
        source = gzip.decompress(answer.data).decode()
        assert source == client.get(url).text
        for name in re.findall(r'from "[./]+([\w/]+\.js)"', source):
            assert any(each.endswith(name) for each in urls), name


def test_a_file_asked_for_under_an_old_version_is_served_but_not_kept(client):
    answer = client.get("/static/0123456789/js/main.js")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-store")
