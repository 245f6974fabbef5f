"""How often search puts the right rule first, and how long it takes."""

import argparse
import json
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from companion.rulebook import games, languages, search
from companion.rulebook.files import read
from companion.rulebook.spelling import split

QUESTIONS = Path(__file__).parent.parent / "tests" / "rulebook" / "questions"


@dataclass(frozen=True)
class Outcome:
    question: str
    wanted: list[str | None]
    """The rules that may come first. None stands for no results."""
    found: list[str | None]
    seconds: float

    def right_within(self, places: int) -> bool:
        return any(rule_id in self.wanted for rule_id in self.found[:places])


def ask(part: str) -> list[Outcome]:
    outcomes = []
    for line in (QUESTIONS / f"{part}.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        start = time.perf_counter()
        found: list[str | None] = [rule.id for rule in search(case["q"], case["lang"], case.get("game"))]
        outcomes.append(Outcome(case["q"], case["rules"], found or [None], time.perf_counter() - start))
    return outcomes


def wordings(part: str) -> list[tuple[str, ...]]:
    lines = (QUESTIONS / f"{part}.jsonl").read_text(encoding="utf-8").splitlines()
    return [tuple(split(json.loads(line)["q"])) for line in lines]


def sample_wordings() -> set[tuple[str, ...]]:
    """The titles, keywords and phrasings that search matches a question against."""
    rules = [rule for game in games() for lang in languages() for rule in read(game, lang)["rules"].values()]
    return {
        tuple(split(text))
        for rule in rules
        for text in (rule["title"], rule.get("dispute", ""), *rule["keywords"], *rule["asked"])
    }


def newly_worded(outcomes: list[Outcome]) -> list[Outcome]:
    """Leaves out the questions, such as "vem börjar", that the rulebook or a tuned part has word for word."""
    known = sample_wordings().union(wordings("tuning"), wordings("acceptance"))
    return [outcome for outcome in outcomes if tuple(split(outcome.question)) not in known]


def share(outcomes: list[Outcome], places: int = 1) -> str:
    right = sum(outcome.right_within(places) for outcome in outcomes)
    return f"{right}/{len(outcomes)} ({right / len(outcomes):.1%})" if outcomes else "-"


def report(part: str, show_misses: bool) -> None:
    outcomes = ask(part)
    off_topic = [outcome for outcome in outcomes if outcome.wanted == [None]]
    times = [1000 * outcome.seconds for outcome in outcomes]
    print(
        f"{part}: first {share(outcomes)}, top three {share(outcomes, 3)}, off topic {share(off_topic)}, "
        f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
    )
    if part == "unseen":
        new = newly_worded(outcomes)
        print(f"unseen, newly worded: first {share(new)}, top three {share(new, 3)}")
    for outcome in outcomes:
        if show_misses and not outcome.right_within(1):
            print(f"  {outcome.question!r}: wanted {outcome.wanted}, found {outcome.found[:2]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the misses, except in the unseen part")
    misses = parser.parse_args().misses
    start = time.perf_counter()
    search("", "en")
    print(f"loading: {time.perf_counter() - start:.2f} s")
    for path in sorted(QUESTIONS.glob("*.jsonl")):
        report(path.stem, misses and path.stem != "unseen")


if __name__ == "__main__":
    main()
