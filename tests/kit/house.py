"""A house written from the protocol alone. Unlike `Dealer`, it keeps to the rules only as far as a test wants."""

import hashlib
import hmac


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def chain_of(secret, length):
    """The commitment, and then the seeds in the order that they are given."""
    values = [sha256(secret)]
    for _ in range(length):
        values.append(sha256(values[-1]))
    return values[::-1]


class House:
    """Seat 1 is the player's. Seat 2 is a bot, or a person in league with the house."""

    def __init__(self, match_id="m1", bot=False, length=60):
        self.id, self.length, self.status = match_id, length, "playing"
        self.own, self.known = chain_of("house", length), {}
        self.players = [{"name": "Ann", "chains": []}, {"name": "Bob", "chains": [], "bot": bot}]
        self.rolls, self.n, self.last, self.answer = [], 1, 0, None
        if not bot:
            self.make_up_chain(2)

    def put_chain(self, seat, commitment):
        self.players[seat - 1]["chains"].append({"from": self.n, "commitment": commitment})

    def make_up_chain(self, seat):
        values = chain_of(f"made up {len(self.known)}", self.length)
        self.known[values[0]] = values
        self.put_chain(seat, values[0])

    def in_force(self):
        seated = enumerate(self.players, 1)
        return {seat: player["chains"][-1] for seat, player in seated if player["chains"] and not player.get("bot")}

    def request(self):
        chains = [{"seat": s, "from": c["from"], "commitment": c["commitment"]} for s, c in self.in_force().items()]
        return {"n": self.n, "last": self.last, "chains": chains, "waiting": [1]}

    def ask(self, device):
        """Asks until the device gives its seed. A change of chain voids the number, as the rules say."""
        while "commitment" in (answer := device.share(self.request())):
            self.n += 1 in self.in_force()
            self.put_chain(1, answer["commitment"])
        self.answer = answer["seed"]

    def seeds(self):
        seeds = [self.own[self.n], "", ""]
        for seat, chain in self.in_force().items():
            known = self.known.get(chain["commitment"])
            seeds[seat] = known[self.n - chain["from"] + 1] if known else self.answer
        return seeds

    def peek(self):
        """The next roll, not yet recorded."""
        seeds = self.seeds()
        digest = hmac.digest(seeds[0].encode(), f"{self.id}:{seeds[1]}:{seeds[2]}:{self.n}".encode(), "sha256")
        dice = [byte % 6 + 1 for byte in digest if byte < 252][:2]
        if before := self.rolls and self.rolls[-1]["seat"]:
            seat = 3 - before
        else:
            seat = None if dice[0] == dice[1] else 1 if dice[0] > dice[1] else 2
        return {"n": self.n, "game": 1, "seat": seat, "dice": dice, "seeds": seeds}

    def deal(self):
        roll = self.peek()
        for seat, chain in self.in_force().items():
            chain.update(to=self.n, seed=roll["seeds"][seat])
        self.rolls.append({key: value for key, value in roll.items() if key != "seeds"})
        self.last, self.n = self.n, self.n + 1
        return roll

    def play(self, device, count=1):
        """Honest rolls. Gives the last."""
        for _ in range(count):
            self.ask(device)
            roll = self.deal()
            assert device.rolled(roll) == "ok"
        return roll

    def record(self):
        record = {"matchId": self.id, "scheme": "dice-chain", "status": self.status, "commitment": self.own[0]}
        newest = {"house": {"to": self.last, "seed": self.own[self.last]}} if self.last else {}
        return record | newest | {"players": self.players, "rolls": self.rolls}
