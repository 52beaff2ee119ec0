"""A game that uses the dealer's service, and the service for it to use."""

import os
import random
import signal
import subprocess
from contextlib import suppress

from tests.rig.chains import chain
from tests.rig.manual import blocks
from tests.rig.processes import FAIRPAGE, environment, free_port, listening

GAME_TOKEN, SITE_TOKEN = "the-token-of-the-game", "the-token-of-the-site"
TOKENS = {"FAIRPAGE_DEALER_TOKEN": GAME_TOKEN, "FAIRPAGE_BACKEND_TOKEN": SITE_TOKEN}
SCHEMES = ["dice-bytes", "dice-uint32", "dice-chain", "mines-shake256"]


def bearer(token=GAME_TOKEN):
    return {"Authorization": f"Bearer {token}"}


def dealing(database_url, **settings):
    port = free_port()
    environ = TOKENS | {"FAIRPAGE_DEALER_DATABASE_URL": database_url} | settings
    return listening([*FAIRPAGE, "dealer", "--port", str(port)], port, environ)


def follow_the_manual(programs, folder):
    """Runs the commands of docs/dealer.md on free ports, with the `fairpage` that is in `programs`."""
    script = "".join(blocks("docs/dealer.md", "sh"))
    script = script.replace("8003", str(free_port())).replace("8000", str(free_port()))
    environ = environment({"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "NO_PROXY": "127.0.0.1"})
    with (folder / "output").open("w") as output:
        shell = subprocess.Popen(
            ["sh", "-ec", script], cwd=folder, env=environ, stdout=output, stderr=output, start_new_session=True
        )
    try:
        shell.wait(120)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
    said = (folder / "output").read_text()
    assert shell.returncode == 0 and "1 verified, 0 failed" in said, said
    assert '"verdict":"verified"' in said.replace(" ", "") and '{"matchId": "m1", "seat": 1}' in said, said


class Game:
    """Plays one match through `call(method, path, body)`, which gives the answer's JSON, and keeps what it was told."""

    def __init__(self, call, match_id, scheme="dice-bytes", history=None, longest=100):
        self.id, self.scheme, self.luck = match_id, scheme, random.Random(match_id)
        self.send = call
        self.rolls, self.mines, self.mover, self.game = [], None, None, 1
        self.chains = {seat: chain(f"{match_id} {seat}", longest) for seat in (1, 2)}
        self.body = {"scheme": scheme, "players": [{"name": "Ann", "history": history}, {"name": "Bob"}]}
        self.body |= {"mineCount": 3, "nonce": 7} if scheme == "mines-shake256" else {}

    def call(self, method, path, body=None):
        return self.send(method, f"/matches/{self.id}{path}", body)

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
