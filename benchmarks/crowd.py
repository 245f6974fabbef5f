"""250 phones that poll each second, at 25 tables that each write every other second."""

import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.served import serving
from benchmarks.tables import Table
from benchmarks.wire import Line, Request, get, poll

TABLES, PHONES_AT_EACH = 25, 10
SECONDS = 50


def every(interval: float, start: float, act: Callable[[], bool]) -> Iterator[float | None]:
    """Each answer's delay from when it was due, so that a slow one cannot thin the load. None is an error."""
    first = start + random.random() * interval
    for number in range(int(SECONDS / interval)):
        due = first + number * interval
        time.sleep(max(0, due - time.perf_counter()))
        try:
            answered = act()
        except OSError:
            answered = False
        yield time.perf_counter() - due if answered else None


def watch(port: int, table: Table, start: float) -> list[float | None]:
    revision = 0

    def ask() -> bool:
        nonlocal revision
        answer = line.send(poll(table.api, revision))
        if answer.status == 200:
            revision = answer.json()["revision"]
        return answer.status in (200, 304)

    with closing(Line(port)) as line:
        return list(every(1, start, ask))


def report(name: str, delays: list[float | None]) -> None:
    answered = [1000 * delay for delay in delays if delay is not None]
    middle, p95 = statistics.median(answered), statistics.quantiles(answered, n=20)[-1]
    times = f"median {middle:.1f} ms, p95 {p95:.1f} ms, slowest {max(answered):.0f} ms"
    print(f"{len(delays)} {name}: {delays.count(None)} errors, {times}")


def peak_memory(process_id: int) -> str:
    status = Path(f"/proc/{process_id}/status")
    found = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
    return f"{int(found[1]) * 1024 / 1e6:.0f} MB" if found else "known on Linux only"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (port, process_id):
        tables = [Table(Line(port), games=2) for _ in range(TABLES)]
        games = [iter(table.new_game()) for table in tables]
        for table in tables:
            table.line.expect(get(table.page))
        start = time.perf_counter() + 1

        def keep_score(table: Table, entries: Iterator[Request]) -> list[float | None]:
            return list(every(2, start, lambda: table.line.send(next(entries)).status == 200))

        with ThreadPoolExecutor(TABLES * (PHONES_AT_EACH + 1)) as pool:
            writing = pool.map(keep_score, tables, games)
            watching = pool.map(lambda table: watch(port, table, start), tables * PHONES_AT_EACH)
            report("polls", [delay for phone in watching for delay in phone])
            report("entries", [delay for keeper in writing for delay in keeper])
        print(f"the server's peak memory: {peak_memory(process_id)}")


if __name__ == "__main__":
    main()
