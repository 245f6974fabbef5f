"""How the time for a request grows with the database, and with the evening."""

import statistics
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.served import serving
from benchmarks.tables import USUAL_GAMES, Table, store_copies
from benchmarks.timing import Work, rates, ratio
from benchmarks.wire import Line, Request, get, post
from companion.evening.ids import new_id

TURNS = 21
STORED = 10_000
# Enough to ask for ten new ones in every turn.
FEW = 10 * (TURNS + 1)


def requests(port: int, data: Path, games: int, stored: int) -> dict[str, Callable[[], Sequence[Request]]]:
    table = Table(Line(port), games)
    keys = iter(store_copies(data, table.key, stored))
    last_adjustment = None

    def corrections() -> list[Request]:
        nonlocal last_adjustment
        entries = []
        for points in range(10):
            entry = {"id": new_id(), "round": 13, "part": "adjust", "value": {table.players[0]: points}}
            entries.append(post(f"{table.api}/entries", entry | {"replaces": last_adjustment}))
            last_adjustment = entry["id"]
        return entries

    return {
        "entry": corrections,
        "unchanged poll": lambda: [table.unchanged_poll()] * 100,
        "sheet's page": lambda: [get(table.page)] * 20,
        "evening's page": lambda: [get(f"/e/{table.key}")] * 10,
        "evening not in memory": lambda: [get(f"/api/evenings/{next(keys)}") for _ in range(10)],
    }


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as small,
        tempfile.TemporaryDirectory() as large,
        serving(Path(small)) as (small_port, _),
        serving(Path(large)) as (large_port, _),
    ):
        cases = {
            "usual": (small_port, requests(small_port, Path(small), USUAL_GAMES, FEW)),
            "stored": (large_port, requests(large_port, Path(large), USUAL_GAMES, STORED)),
            "long": (small_port, requests(small_port, Path(small), 10 * USUAL_GAMES, FEW)),
        }
        print(f"{'':22} {'usual':>8}  {STORED:,} stored (1.2)  ten times the games (10)")
        for name in cases["usual"][1]:
            usual, stored, long = rates(
                {case: Work(port, own[name]) for case, (port, own) in cases.items()}, TURNS
            ).values()
            time = 1000 / statistics.median(usual)
            print(f"{name:22} {time:5.2f} ms  {ratio(usual, stored):19}  {ratio(usual, long)}")


if __name__ == "__main__":
    main()
