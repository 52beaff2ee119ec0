"""An honest match between `Dealer` and the kit, over a network that drops, repeats and reorders messages."""

import random
from collections import Counter, defaultdict

from fairpage import Dealer
from tests.kit.devices import Device, Refused

DROPPED, REPEATED, HELD_UP = 0.1, 0.1, 0.1
STEPS_FOR_A_ROLL = 300  # a match that needs more has stalled


class Match:
    def __init__(self, node, seed):
        node.call("reset")
        self.node, self.random, self.events = node, random.Random(seed), Counter()
        bots = self.random.choice([(), (), (1,), (2,)])
        self.dealer = Dealer(f"model-{seed}", scheme="dice-chain", bots=bots, server_seed=f"{seed:064x}")
        self.length = self.random.choice([2, 3, 4, 5, 6, 20])
        self.unrest = self.random.choice([0, 0.02, 0.06])
        self.in_flight, self.held_up = [], []
        self.dealt, self.game, self.turn = {}, 1, None
        self.devices, self.seen_ok = [], defaultdict(set)
        self.playing = {seat: self.new_device(seat) for seat in (1, 2) if seat not in bots}

    def record(self):
        return self.dealer.record()

    def play(self):
        for _ in range(STEPS_FOR_A_ROLL * self.length):
            if self.random.random() < self.unrest:
                self.disturb(self.random.choice(list(self.playing)))
            elif not self.in_flight or self.random.random() < 0.05:
                self.ask_or_deal()
            else:
                self.deliver()
            if len(self.dealt) >= self.length and self.turn:
                self.dealer.reveal()
                return
        raise AssertionError(f"stalled at {self.dealer.request()}")

    # The network

    def send(self, receive, *message):
        (self.held_up if self.random.random() < HELD_UP else self.in_flight).append((receive, message))

    def deliver(self):
        # What was held up may arrive many rolls later.
        messages = self.held_up if self.held_up and self.random.random() < HELD_UP else self.in_flight
        receive, message = messages.pop(self.random.randrange(len(messages)))
        fate = self.random.random()
        if fate < REPEATED:
            self.send(receive, *message)
        if fate < 1 - DROPPED:
            receive(*message)

    # The game's server

    def ask_or_deal(self):
        request = self.dealer.request()
        for seat in request["waiting"]:
            self.send(self.on_request, self.playing[seat], request)
        if request["waiting"]:
            return
        roll = self.dealt[request["n"]] = self.dealer.deal(request["n"], game=self.game, seat=self.turn)
        self.turn = roll.get("seat") and 3 - roll["seat"]
        if self.turn and self.random.random() < 0.1:
            self.game, self.turn = self.game + 1, None
        for device in self.playing.values():
            self.send(self.on_roll, device, roll)

    def on_share(self, seat, answer):
        self.dealer.share(seat, answer)

    # The game's clients

    def on_request(self, device, request):
        try:
            self.send(self.on_share, device.seat, device.share(request))
        except Refused as refusal:
            assert refusal.code in ("unchecked", "stale"), f"{device.name} refused {request}"
            self.events[refusal.code] += 1
            if refusal.code == "unchecked":
                self.send(self.on_roll, device, self.dealt[request["last"]])

    def on_roll(self, device, roll):
        status = device.rolled(roll)
        assert status != "wrong", f"{device.name} found {roll} wrong"
        self.events[status] += 1
        if status == "ok":
            self.seen_ok[device.name].add(roll["n"])

    # What people and their machines do

    def new_device(self, seat):
        storage = self.random.choice(["fine", "fine", "fine", "blocked", "full"])
        self.devices.append(Device(self.node, self, seat, f"device {len(self.devices)}", storage))
        return self.devices[-1]

    def disturb(self, seat):
        device = self.playing[seat]
        event = self.random.choice(["reload", "reload", "tab", "new device", "old device", "restart"])
        self.events[event] += 1
        if event == "reload":
            device.reload()
            if device.storage != "fine":
                self.seen_ok[device.name].clear()
        elif event == "tab" and device.storage == "fine":
            self.playing[seat] = device.second_tab()
        elif event == "new device":
            self.playing[seat] = self.new_device(seat)
        elif event == "old device":
            self.playing[seat] = self.random.choice([one for one in self.devices if one.seat == seat])
        elif event == "restart":
            self.dealer = Dealer.restore(self.dealer.dump_secret())
