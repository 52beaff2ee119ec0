"""A dealer's state, and the JSON text that it is stored as.

The text is the record's fields with the secrets beside them. Its rolls may be left out and kept as rows elsewhere, and
then nothing in it grows with them.
"""

import json
from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest

from fairpage.core.fields import decode_json
from fairpage.core.messages import Json
from fairpage.core.reader import parse_record
from fairpage.core.record import Record, Roll
from fairpage.dealer.chains import ChainState
from fairpage.dealer.progress import Progress
from fairpage.dealer.refusals import Refusal

VERSION = 1
BESIDE_THE_RECORD = ("version", "secret", "dealt", "progress", "rolls")

Rows = MutableMapping[int, Json]  # each roll by its number: as in the record, and with `tie` on a tied opening


@dataclass
class State:
    public: Record  # without rolls, and without the house's seeds
    secret: str | ChainState = field(repr=False)  # the server seed, or the chains
    rows: Rows = field(default_factory=dict)
    progress: Progress = field(default_factory=Progress)
    dealt: bool = False  # dice or mines, so the players' seeds are fixed

    @property
    def commitment(self) -> str | None:
        """The one that the secret belongs to."""
        secret = self.secret
        return secret.house.commitment if isinstance(secret, ChainState) else self.public.rules.commit(secret.encode())

    def add(self, roll: Roll) -> None:
        self.rows[roll.n] = roll.to_json() | ({"tie": True} if roll.kind == "tie" else {})
        self.progress.add(roll)
        self.dealt = True


def dump(state: State, with_rolls: bool) -> str:
    secret = state.secret.to_json() if isinstance(state.secret, ChainState) else state.secret
    stored = {"version": VERSION, "secret": secret, "dealt": state.dealt, "progress": vars(state.progress)}
    return json.dumps(stored | state.public.to_json() | {"rolls": list(state.rows.values()) if with_rolls else None})


def load(text: str | bytes, rows: Rows | None) -> State:
    stored = decode_json(text)
    if not isinstance(stored, dict) or stored.get("version") != VERSION or "secret" not in stored:
        raise Refusal("damaged", "This is not a stored Dealer, or it comes from a later version of fairpage.")
    if (stored.get("rolls", ()) is None) != (rows is not None):
        raise Refusal("bad-argument", "Give the rolls of a stored Dealer if it was stored without them, and only then.")
    try:
        state = _state(stored, rows)
        whole = state.commitment == state.public.commitment
    except (LookupError, TypeError, ValueError, AttributeError):
        whole = False
    if not whole:  # raised out here, since the error inside may hold a secret
        raise Refusal("damaged", "The stored Dealer is damaged: a part is missing, or does not fit its commitment.")
    return state


@lru_cache(maxsize=1024)
def _read_public(text: str) -> Record:
    """The part that no roll changes. Reading it is most of the cost of restoring, which a store does for each call."""
    return parse_record(text)


def _state(stored: Json, rows: Rows | None) -> State:
    if "progress" not in stored:
        return _state_from_record(stored)
    public = _read_public(json.dumps({name: stored[name] for name in stored if name not in BESIDE_THE_RECORD}))
    secret = ChainState.from_json(stored["secret"]) if public.rules.has_chains else stored["secret"]
    rows = {row["n"]: row for row in stored["rolls"]} if rows is None else rows
    return State(public, secret, rows, Progress(**stored["progress"]), stored["dealt"])


def _state_from_record(stored: Json) -> State:
    """Reads the form that has only the record, and so works out how far the match has come."""
    record = parse_record(stored)
    state = State(replace(record, rolls=(), moves=()), stored["secret"], dealt=bool(stored.get("dealt")))
    for roll, move in zip_longest(record.rolls, record.moves):
        state.add(roll)
        if move is not None:
            state.rows[roll.n]["move"] = move
    return state
