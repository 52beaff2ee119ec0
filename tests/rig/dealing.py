"""A game that uses the dealer's service, and the service for it to use."""

import random

from tests.rig.chains import chain
from tests.rig.processes import FAIRPAGE, free_port, listening

GAME_TOKEN, SITE_TOKEN = "the-token-of-the-game", "the-token-of-the-site"
TOKENS = {"FAIRPAGE_DEALER_TOKEN": GAME_TOKEN, "FAIRPAGE_BACKEND_TOKEN": SITE_TOKEN}
SCHEMES = ["dice-bytes", "dice-uint32", "dice-chain", "mines-shake256"]


def bearer(token=GAME_TOKEN):
    return {"Authorization": f"Bearer {token}"}


def dealing(database_url, **settings):
    port = free_port()
    environ = TOKENS | {"FAIRPAGE_DEALER_DATABASE_URL": database_url} | settings
    return listening([*FAIRPAGE, "dealer", "--port", str(port)], port, environ)


class Game:
    """Plays one match through `call(method, path, body)`, which gives the answer's JSON, and keeps what it was told."""

    def __init__(self, call, match_id, scheme="dice-bytes", history=None, longest=100):
        self.id, self.scheme, self.luck = match_id, scheme, random.Random(match_id)
        self.call = lambda method, path, body=None: call(method, f"/matches/{match_id}{path}", body)
        self.rolls, self.mines, self.mover, self.game = [], None, None, 1
        self.chains = {seat: chain(f"{match_id} {seat}", longest) for seat in (1, 2)}
        self.body = {"scheme": scheme, "players": [{"name": "Ann", "history": history}, {"name": "Bob"}]}
        self.body |= {"mineCount": 3, "nonce": 7} if scheme == "mines-shake256" else {}

    def begin(self):
        self.commitment = self.call("PUT", "", self.body)["commitment"]
        for seat in (1, 2) if self.scheme != "dice-chain" else ():
            self.call("PUT", f"/seats/{seat}/seed", {"seed": f"seed {seat}"})
        return self

    def gather(self):
        request = self.call("POST", "/request")
        while request["waiting"]:
            seat, n = request["waiting"][0], request["n"]
            known = any(listed["seat"] == seat for listed in request["chains"])
            answer = {"n": n, "seed": self.chains[seat][n]} if known else {"commitment": self.chains[seat][0]}
            request = self.call("POST", f"/seats/{seat}/share", answer)

    def roll(self):
        if self.scheme == "dice-chain":
            self.gather()
        seat = self.mover or (1 if self.scheme == "dice-uint32" else None)
        roll = self.call("PUT", f"/rolls/{len(self.rolls) + 1}", {"game": self.game, "seat": seat})
        if "seat" in roll:
            self.mover = 3 - roll["seat"]
            if self.luck.random() < 0.5:
                roll = self.call("PUT", f"/rolls/{roll['n']}/move", {"move": ""})
        self.rolls.append(roll)
        return roll

    def play(self, rolls=6):
        if self.scheme == "mines-shake256":
            self.mines = self.call("POST", "/mines")["minePositions"]
            return self
        for _ in range(rolls):
            if self.mover and self.luck.random() < 0.1:
                self.mover, self.game = None, self.game + 1
            self.roll()
        while not self.mover:
            self.roll()
        return self

    def end(self):
        return self.call("PUT", "/end", {"status": "finished", "winner": None if self.mines else 1})

    def is_in(self, record):
        rolls = [{name: value for name, value in roll.items() if name != "seeds"} for roll in self.rolls]
        told = (self.commitment, rolls, self.mines)
        return told == (record["commitment"], record.get("rolls", []), record.get("minePositions"))
