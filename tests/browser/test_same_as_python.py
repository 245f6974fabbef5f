"""The scripts carry a sheet forward while entries wait. Python is the authority on what they must get."""

import json
import random
from dataclasses import asdict

import pytest

from companion.rules.registry import RULESETS
from tests.support.random_games import play_at_random, random_paper, random_play

CARRY = """async ([kind, games]) => {
  const folder = document.querySelector("script[type=module]").src.replace("main.js", "");
  const { forward } = await import(`${folder}sheet/forward.js`);
  const game = await import(`${folder}${kind}/scoring.js`);
  return JSON.stringify(JSON.parse(games).map(({ server, items }) => forward(server, items, game)));
}"""


def as_sent(paper):
    sheet = paper.sheet
    values = {str(slot): value for slot, value in paper.values.items()}
    return asdict(sheet) | {
        "due": sheet.due and sheet.due._asdict(),
        "finished": sheet.finished,
        "values": values,
        "slots": {},
        "undo": [],
        "redo": [],
    }


def shown(sheet):
    fields = ("seats", "resting", "dealer", "leader", "start", "points", "adjust", "balance", "out", "limit")
    rounds = [{field: as_list(line.get(field)) for field in fields} for line in sheet["rounds"]]
    return rounds, list(sheet["standings"]), list(sheet["players"]), sheet["due"], sheet["finished"]


def as_list(value):
    return list(value) if isinstance(value, tuple) else value


def lose_contact_midway(seed, kind):
    dice = random.Random(seed)
    paper = random_paper(dice, kind)
    play_at_random(dice, paper, dice.randint(0, 12), surprises=0.4)
    server, items = as_sent(paper), []
    for step in range(dice.randint(1, 25)):
        number, part, value = random_play(dice, paper)
        if part in paper.ruleset.parts and not paper.refusal(number, part, value):
            body = {"id": f"entry-{step}", "round": number, "part": part, "value": paper.values[number, part]}
            items.append({"to": "entries", "body": body})
    return {"server": server, "items": items}, as_sent(paper)


@pytest.mark.parametrize("kind", RULESETS)
def test_the_script_and_python_agree_over_random_games(phone, kind):
    games, expected = zip(*(lose_contact_midway(seed, kind) for seed in range(300)), strict=True)
    assert sum(len(game["items"]) for game in games) > 2000
    carried = phone.open("/").page.evaluate(CARRY, [kind, json.dumps(games)])
    for seed, (script, python) in enumerate(zip(json.loads(carried), expected, strict=True)):
        assert shown(script) == shown(python), f"seed {seed}"
