"""Asking the referee, as a browser with no scripts does."""

from urllib.parse import urlencode

from tests.support.pages import Page


def ask(client, at="", **typed):
    return Page.open(client, f"{at}/referee?{urlencode(typed)}")


def vandatta(client, **typed):
    return ask(client, game="vandatta", **typed)


def headline(page):
    found = page.html.select_one(".ruling h2")
    return found and found.get_text(" ", strip=True)[2:]


def questions(page):
    return [next(each.stripped_strings) for each in page.html.select(".question p")]


def offers(page):
    return [each.get_text(" ", strip=True) for each in page.html.select(".offers li p")]


def answer(page, label):
    """Taps this answer to the first question that is still open."""
    question = page.html.select_one(".question:not(:has([aria-current]))")
    links = question.select("a")
    link = next(each for each in links if label == (each.span["aria-label"] if each.span else each.text))
    return Page.open(page.client, link["href"])
