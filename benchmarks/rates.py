"""The rate of polls, pages and entries, as shares of a bare Flask route's."""

import itertools
import statistics
import tempfile
from pathlib import Path

from benchmarks.served import serving
from benchmarks.tables import Table
from benchmarks.timing import Work, rates, ratio
from benchmarks.wire import Line, get, post

TURNS = 15
# Work → what it is compared with, and the least share that it should reach.
TARGETS = {
    "unchanged poll": ("bare", 0.45),
    "page, drawn before": ("bare", 0.12),
    "page, drawn afresh": ("bare", 0.12),
    "entry": ("bare commit", 0.4),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (port, _):
        line = Line(port)
        table = Table(line)
        # Eight pages for each phone, in a circle longer than the server's memory of what it drew.
        groups = itertools.cycle([[get(Table(line).page) for _ in range(8)] for _ in range(8)])
        works = {
            "bare": Work(port, lambda: [get("/bare")] * 150),
            "unchanged poll": Work(port, lambda: [table.unchanged_poll()] * 100),
            "page, drawn before": Work(port, lambda: [get(table.page)] * 30),
            "page, drawn afresh": Work(port, lambda: next(groups)),
            "bare commit": Work(port, lambda: [post("/bare", {"value": "x" * 150})] * 52),
            "entry": Work(port, lambda: Table(line, games=0).new_game()),
        }
        for phones in (1, 8):
            print(f"{phones} at a time")
            measured = rates(works, TURNS, phones)
            for name, turns in measured.items():
                text = f"  {name:18} {statistics.median(turns):5.0f}/s"
                if name in TARGETS:
                    baseline, target = TARGETS[name]
                    text += f"  {ratio(turns, measured[baseline])} of {baseline}, target {target}"
                print(text)


if __name__ == "__main__":
    main()
