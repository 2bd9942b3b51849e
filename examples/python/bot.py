"""A highlow bot. Try it: highlow arena --exec "python3 bot.py" """

import json
import sys

WISHES = ["xray", "firewall", "leak", "voidscan", "trace"]  # the items it can use


def choose(view):
    legal = view["legal"]
    if view["phase"] in ("rank", "pick"):
        offer = view["offer"] if view["phase"] == "rank" else [a["item"] for a in legal]
        best = [item for item in WISHES if item in offer]
        best += [item for item in offer if item not in WISHES]
        return "rank " + " ".join(best[:3]) if view["phase"] == "rank" else "pick " + best[0]
    if view["phase"] != "play":
        return json.dumps(legal[0])

    call = max(view["odds"], key=view["odds"].get)  # "high" or "low"
    if view["odds"][call] >= 0.7:
        return call
    for item in WISHES:
        if {"kind": "use", "item": item} in legal:
            return "use " + item
    if {"kind": "push"} in legal:  # only in a Z match
        return "push"
    shielded = any(effect["kind"] == "shield" for effect in view["effects"])
    return "fold" if {"kind": "fold"} in legal and not shielded else call


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
