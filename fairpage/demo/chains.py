"""Made-up dice-chain matches, played between a `Dealer` and devices whose chains follow from their labels."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from fairpage.core.messages import Json
from fairpage.core.schemes.chains import hashes
from fairpage.dealer import Dealer
from fairpage.demo.seeds import demo_seed

SCHEME = "dice-chain"
CHAIN_LENGTH = 250


class Device:
    """A person's device, which answers requests as the client kit does. It trusts the house, and so checks nothing."""

    def __init__(self, seat: int, label: str) -> None:
        self.seat = seat
        self._commitment, *self._seeds = hashes(demo_seed(label), CHAIN_LENGTH)
        self._noted: dict[tuple[int, int, str], int] = {}  # the last number answered under each chain

    def share(self, request: Json) -> Json:
        first = next((chain["from"] for chain in request["chains"] if chain["commitment"] == self._commitment), None)
        if first is None:
            return {"commitment": self._commitment}
        for chain in request["chains"]:
            self._noted[chain["seat"], chain["from"], chain["commitment"]] = request["n"]
        return {"n": request["n"], "seed": self._seeds[request["n"] - first]}

    def copy(self, dealer: Dealer) -> str:
        """The fragment of this device's link."""
        chains = "_".join(
            f"{seat}.{first}.{last}.{commitment}{'.own' if commitment == self._commitment else ''}"
            for (seat, first, commitment), last in self._noted.items()
        )
        return urlencode({"commitment": dealer.commitment, **dealer.terms, "seat": self.seat, "chains": chains})


class Table:
    """A match in play. Before each roll number in `changes`, the seat that it gives takes another device."""

    def __init__(
        self, match_id: str, games: Sequence[int], bot: bool = False, changes: Mapping[int, int] | None = None
    ) -> None:
        names, bots = ("White", "Robo" if bot else "Black"), [2] if bot else []
        self.dealer = Dealer(match_id, scheme=SCHEME, names=names, bots=bots, server_seed=demo_seed(match_id))
        self.devices = {seat: Device(seat, f"{match_id} seat {seat}") for seat in (1, 2) if seat not in bots}
        self._match_id, self._changes = match_id, changes or {}
        for game, turns in enumerate(games, 1):
            seat = None
            while seat is None:
                seat = self._roll(game).get("seat")
            for _ in range(turns):
                seat = 3 - seat
                self._roll(game, seat)

    def _roll(self, game: int, seat: int | None = None) -> Json:
        request = self.dealer.request()
        if changed := self._changes.get(request["n"]):
            self.devices[changed] = Device(changed, f"{self._match_id} from {request['n']}")
        while request["waiting"]:
            asked = request["waiting"][0]
            request = self.dealer.share(asked, self.devices[asked].share(request))
        return self.dealer.deal(request["n"], game=game, seat=seat)

    def ended(self) -> Json:
        self.dealer.reveal()
        return self.dealer.record()

    def copy(self, seat: int = 1) -> str:
        return self.devices[seat].copy(self.dealer)
