"""A highlow bot. Try it: highlow arena --exec "python3 bot.py"

Its figures come from "highlow advise": see docs/bots.md.
"""

import json
import sys
from typing import Any

View = dict[str, Any]

WISHES = ["backdoor", "xray", "spoof", "overclock", "trace", "swap", "voidscan", "lockin", "leak", "firewall", "tarpit", "scramble"]

# An item is worth using while the next call's chance is below these, for a pot of 0, 1 and more.
USE_BELOW = {
    "backdoor": (0.7, 0.7, 0.7),
    "xray": (0, 0.7, 0.8),
    "lockin": (0, 0.7, 0.8),
    "swap": (0.6, 0.7, 0.7),
    "trace": (0.6, 0.7, 1.1),
    "voidscan": (0, 0, 0.9),
    "firewall": (0, 0.8, 0.8),
    "leak": (0, 0, 0.7),
    "scramble": (0, 0.6, 0.6),
}


def chance(view: View, base: float) -> float:
    """Returns that of the likelier call, if the base were this."""
    cards = [view["deck"][0]["card"]] if view["deck"][0]["card"] else view["unknown"]
    higher = sum(card > base for card in cards) / len(cards)
    return max(higher, 1 - higher)


def worth(view: View, action: dict[str, str]) -> float:
    """Ranks an item's targets."""
    target = action.get("target")
    if action["item"] == "spoof":
        return chance(view, view["base"] + (2.5 if target == "up" else -2.5))
    if action["item"] == "swap":
        card = view["void"][int(target[-1]) - 1]["card"]
        return chance(view, card) if card else 0.75
    return -WISHES.index(target) if target in WISHES else 0


def wants(view: View, action: dict[str, str], odds: float) -> bool:
    """Says whether to use an item now."""
    item, pot = action["item"], min(view["pot"], 2)
    last_deck = view["deck_number"] % 3 == 0  # after which items are lost
    if last_deck:
        pot = 2
    elif "race" in view:  # which has no pot
        pot = 1
    if item == "spoof":
        return worth(view, action) - odds >= (0.35, 0.25, 0.15)[pot]
    if item == "swap" and worth(view, action) <= odds:
        return False
    if item == "overclock":
        return odds == 1 or last_deck and odds >= 0.8
    if item == "tarpit":
        return folds(view, odds)
    return item == "backdoor" and not last_deck or odds < USE_BELOW[item][pot]


def folds(view: View, odds: float) -> bool:
    """Says whether to bank the pot, or in a Z match to push the question."""
    me = view["seat"]
    if "race" in view:
        racer = view["race"]["players"][me]
        return {"kind": "push"} in view["legal"] and odds < 0.6 and racer["wrong"] + 1 == racer["out_at"]
    if {"kind": "fold"} not in view["legal"]:
        return False
    left = len(view["deck"])
    if view["deck_number"] == 3:  # the last, in which the score counts for more than the pot
        lead = view["score"][me] + view["pot"] - view["score"][1 - me] + (0.5 if view["tie_winner"] == me else -0.5)
        return odds < 1 if lead > left else odds < 0.65 and lead > -1 and left >= 4
    shielded = any(effect["kind"] == "shield" for effect in view["effects"])
    return not shielded and odds < min(0.27 + 0.14 * view["pot"] + 0.06 * left, 0.75)


def choose(view: View) -> str:
    """Returns the answer to a view, in words or as JSON."""
    legal = view["legal"]
    if view["phase"] == "rank":
        return "rank " + " ".join(sorted(view["offer"], key=WISHES.index)[:3])
    if view["phase"] == "pick":
        return json.dumps(min(legal, key=lambda action: WISHES.index(action["item"])))
    if view["phase"] != "play":
        return json.dumps(legal[0])

    call = max(view["odds"], key=view["odds"].get)  # "high" or "low"
    odds = view["odds"][call]
    uses = [action for action in legal if action["kind"] == "use" and wants(view, action, odds)]
    if uses:
        return json.dumps(min(uses, key=lambda action: (WISHES.index(action["item"]), -worth(view, action))))
    if folds(view, odds):
        return "push" if "race" in view else "fold"
    return call


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
