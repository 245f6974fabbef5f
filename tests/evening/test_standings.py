from tests.support.pages import Page
from tests.support.table import Table, swap


def standings(table):
    names = {player: name for name, player in table.ids.items()}
    evening = swap(table.client.get(f"/api/evenings/{table.key}").json, names)
    return [(row["player"], row["place"], row["wins"], row["beaten"]) for row in evening["standings"]]


def test_wins_rank_first_then_opponents_beaten_with_a_half_for_a_tie(client):
    table = Table(client, "vandatta", rounds=1)
    table.goes_out("Åsa", Bo=1, Cia=1, Dan=9)
    table.start("pianot", first_cards=1)
    table.play((1, 1, 0, 0), (0, 1, 0, 0))
    assert standings(table) == [("Bo", 1, 1, 4.5), ("Åsa", 2, 1, 3), ("Cia", 3, 0, 3), ("Dan", 4, 0, 1.5)]


def test_a_shared_win_counts_for_both(client):
    table = Table(client, "vandatta", ("Åsa", "Bo"))
    table.goes_out("Åsa", Bo=2)
    table.goes_out("Bo", Åsa=2)
    assert standings(table) == [("Åsa", 1, 1, 0.5), ("Bo", 1, 1, 0.5)]


def test_a_game_ended_before_its_first_round_has_no_winner(client):
    table = Table(client, names=("Åsa", "Bo"))
    table.enter(1, "end", True)
    assert standings(table) == [("Åsa", 1, 0, 0), ("Bo", 1, 0, 0)]


def test_points_run_on_within_a_scheme_but_never_across_schemes(client):
    table = Table(client, "vandatta", ("Åsa", "Bo"))
    for scoring, points in (("simple", 7), ("stepped", 25), ("simple", 4)):
        table.start("vandatta", scoring=scoring)
        table.goes_out("Åsa", Bo=points)
    text = Page.open(client, f"/e/{table.key}").text
    assert "Vändåtta (simple) 11" in text
    assert "Vändåtta (stepped) 25" in text
