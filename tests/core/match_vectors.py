"""Writes the published whole matches: `python -m tests.core.match_vectors > fairpage/dealer/match-vectors.json`."""

import hashlib
import hmac
import json
from itertools import count

from fairpage import Dealer, verify
from tests.rig.chains import chain, sha256

TURNS = 5  # of each game, after its opening
HOUSE_LENGTH, DEVICE_LENGTH = 20_000, 32


def dealer_for(vector):
    terms = vector["terms"]
    return Dealer(
        terms["matchId"],
        scheme=terms["scheme"],
        names=[player["name"] for player in vector["players"]],
        bots=[seat for seat, player in enumerate(vector["players"], 1) if player.get("bot")],
        first_roll=terms.get("firstRoll", 1),
        nonce=terms.get("nonce", 0),
        mine_count=terms.get("mineCount"),
        tiles=terms.get("tiles", 25),
        server_seed=vector["secret"],
    )


def perform(dealer, step):
    """What the step gives, or None if it gives nothing."""
    calls = {
        "seed": lambda: dealer.set_client_seed(step["seat"], step["seed"]),
        "request": dealer.request,
        "share": lambda: dealer.share(step["seat"], step["answer"]),
        "roll": lambda: dealer.deal(step["n"], step["game"], step.get("seat")),
        "mines": lambda: {"minePositions": dealer.mines()},
        "record": dealer.record,
        "end": lambda: dealer.reveal(abandoned=step["status"] == "abandoned", winner=step.get("winner")) and None,
    }
    return calls[step["do"]]()


class Script:
    """Plays a match, and notes each step with what it gave."""

    def __init__(self, terms, bot=None, secret=None):
        names = ["White"] if "nonce" in terms else ["White", "Black"]
        players = [{"name": name} | ({"bot": True} if seat == bot else {}) for seat, name in enumerate(names, 1)]
        self.head = {"terms": terms, "players": players, "secret": secret or sha256(f"house {terms['matchId']}")}
        self.dealer, self.steps, self.shows = dealer_for(self.head), [], {"bot"} if bot else set()
        self.people = [seat for seat in range(1, len(names) + 1) if seat != bot]
        self.seeds, self.devices = [], {}

    def do(self, name, **given):
        step = {"do": name} | {key: value for key, value in given.items() if value is not None}
        gives = perform(self.dealer, step)
        self.steps.append(step if gives is None else step | {"gives": gives})
        return gives

    def take_seeds(self):
        for seat in self.people[::-1]:  # they are joined in seat order, not as they came
            self.seeds.insert(0, ["5f1c", "90ab"][seat - 1])
            self.do("seed", seat=seat, seed=self.seeds[0])

    def gather(self, new_device):
        request = self.do("request")
        if new_device:
            del self.devices[new_device]
            self.shows.add("void")
        while request["waiting"]:
            seat, n = request["waiting"][0], request["n"]
            if seat in self.devices:
                start = next(listed["from"] for listed in request["chains"] if listed["seat"] == seat)
                answer = {"n": n, "seed": self.devices[seat][n - start + 1]}
            else:
                self.devices[seat] = chain(f"{self.dealer.commitment} {seat} {n}", DEVICE_LENGTH)
                answer = {"commitment": self.devices[seat][0]}
            request = self.do("share", seat=seat, answer=answer)

    def roll(self, game, seat, new_device=None):
        match_id, scheme = self.head["terms"]["matchId"], self.head["terms"]["scheme"]
        if scheme == "dice-chain":
            self.gather(new_device)
        n = self.dealer.next_n
        roll = self.do("roll", n=n, game=game, seat=seat)
        key, *seeds = roll.get("seeds") or [self.head["secret"], *self.seeds]
        message = ":".join([*([] if scheme == "dice-uint32" else [match_id]), *seeds, str(n)])
        digest = hmac.digest(key.encode(), message.encode(), hashlib.sha256)
        self.steps[-1] |= {"message": message, "digest": digest.hex()}
        if scheme == "dice-uint32":
            self.shows |= {"opening-double"} if n == 1 and len(set(roll["dice"])) == 1 else set()
        else:
            self.shows |= set() if "seat" in roll else {"tie"}
            self.shows |= {"passed-over"} if sorted(b % 6 + 1 for b in digest[:2]) != sorted(roll["dice"]) else set()
        return roll.get("seat")

    def play(self):
        scheme = self.head["terms"]["scheme"]
        if scheme != "dice-chain":
            self.take_seeds()
        for game in (1, 2):
            seat = self.roll(game, game) if scheme == "dice-uint32" else None
            while not seat:
                seat = self.roll(game, None)
            for turn in range(TURNS):
                seat = self.roll(game, 3 - seat, self.people[-1] if (game, turn) == (1, 2) else None)
        return self

    def vector(self, name, **end):
        self.do("record")
        self.do("end", **end)
        record = self.do("record")
        result = verify(record)
        findings = [
            {key: found[key] for key in ("code", "n") if key in found} for found in result.to_json()["findings"]
        ]
        length = {"chainLength": HOUSE_LENGTH} if self.devices else {}
        judged = {"verdict": result.verdict, "findings": findings}
        head = {"name": name, "shows": sorted(self.shows), **self.head, **length, "commitment": self.dealer.commitment}
        return head | judged | {"steps": self.steps}


def dice_match(name, scheme, bot=None, status="finished", **terms):
    wanted = {"opening-double"} if scheme == "dice-uint32" else {"tie", "passed-over"}
    scripts = (Script({"matchId": f"m{number}", "scheme": scheme, **terms}, bot).play() for number in count(1))
    script = next(script for script in scripts if wanted <= script.shows)
    return script.vector(f"{scheme}: {name}", status=status, winner=1 if status == "finished" else None)


def mines_round(name, shows=(), **terms):
    secret = "f17031e47894cd64f76f9beee09f2bff9f08eefe5f85f5e39e2bc5bf409afd16"  # the nonce below was found for it
    script = Script({"matchId": f"r{terms['nonce']}", "scheme": "mines-shake256", **terms}, secret=secret)
    script.shows |= set(shows)
    script.take_seeds()
    script.do("mines")
    return script.vector(f"mines-shake256: {name}", status="finished")


def vectors():
    return [
        dice_match("two people", "dice-bytes", firstRoll=1),
        dice_match("a bot in seat 2", "dice-bytes", 2, firstRoll=1),
        dice_match("a bot in seat 1, from roll 0, abandoned", "dice-bytes", 1, "abandoned", firstRoll=0),
        dice_match("two people", "dice-uint32"),
        dice_match("a bot in seat 2", "dice-uint32", 2),
        mines_round("a 6 by 6 board, into the second block", nonce=0, mineCount=12, tiles=36),
        mines_round("the sixth word is passed over", ["passed-over"], nonce=53454401, mineCount=8, tiles=25),
        dice_match("two people", "dice-chain"),
        dice_match("a bot in seat 2", "dice-chain", 2),
        dice_match("a bot in seat 1, abandoned", "dice-chain", 1, "abandoned"),
    ]


def as_text(vector):
    """One step to a line."""
    head = json.dumps({key: value for key, value in vector.items() if key != "steps"})
    return head[:-1] + ', "steps": [\n' + ",\n".join(f"  {json.dumps(step)}" for step in vector["steps"]) + "\n]}"


if __name__ == "__main__":
    print("[\n" + ",\n".join(map(as_text, vectors())) + "\n]")
