"""A backend that costs next to nothing, since time spent in it would pull every ratio towards 1.

It serves an honest 200-roll match for any id, a 20,000-roll one for "largest", and a list of `matches` ids.
An id that begins with "chain" gets a dice-chain match.
"""

import asyncio
import hashlib
import json
import sys
from contextlib import contextmanager
from itertools import count

from fairpage.demo.seeds import demo_seed
from tests.rig.chains import chain_record, so_far
from tests.rig.processes import free_port, listening
from tests.rig.records import roller

ROLLS_PER_GAME = 50
IDS_PER_PAGE = 500


def record_of(match_id, length=200):
    """As a Dealer would deal it, without the checks that make a Dealer too slow here."""
    seed, seeds = demo_seed(match_id), [demo_seed(f"{match_id} {seat}")[:16] for seat in (1, 2)]
    roll_at = roller(seed.encode(), match_id, ":".join(seeds))
    rolls, seat = [], None
    for n in range(1, length + 1):
        game, place = divmod(n - 1, ROLLS_PER_GAME)
        first, second = roll_at(n)
        starter = None if first == second else 1 if first > second else 2
        seat = 3 - seat if place and seat else starter
        rolls.append({"n": n, "game": game + 1, "seat": seat, "dice": [first, second]})
    return {
        "matchId": match_id,
        "status": "finished",
        "commitment": hashlib.sha256(seed.encode()).hexdigest(),
        "serverSeed": seed,
        "players": [{"name": "White", "clientSeed": seeds[0]}, {"name": "Black", "clientSeed": seeds[1]}],
        "rolls": rolls,
    }


def chain_record_of(match_id, length=200):
    record = chain_record(match_id, (ROLLS_PER_GAME,) * (length // ROLLS_PER_GAME), names=("White", "Black"))
    return so_far(record, length) | {"status": "finished"}


def response(value):
    body = json.dumps(value, separators=(",", ":")).encode()
    return b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)


async def serve(port, matches, prepared, delay):
    ready = {f"m{number}": response(record_of(f"m{number}")) for number in range(prepared)}
    calls = count()

    def answer(path):
        _, kind, name = path.split("/")
        if kind == "calls":
            return response(next(calls))
        if kind == "list":
            start = int(name or 0)
            end = min(start + IDS_PER_PAGE, matches)
            ids = [f"m{number}" for number in range(start, end)]
            return response({"matches": ids, "next": str(end) if end < matches else None})
        next(calls)
        if name.startswith("chain"):
            return response(chain_record_of(name))
        return ready.get(name) or response(record_of(name, 20_000 if name == "largest" else 200))

    class Connection(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport, self.head = transport, b""

        def data_received(self, data):
            self.head += data
            if self.head.endswith(b"\r\n\r\n"):
                loop.call_later(delay, self.transport.write, answer(self.head.split()[1].decode()))
                self.head = b""

    loop = asyncio.get_running_loop()
    await (await loop.create_server(Connection, "127.0.0.1", port, backlog=1024)).serve_forever()


@contextmanager
def fast_backend(matches=0, prepared=0, delay=0.0):
    """Its address, and the settings that connect to it. The first `prepared` records are made in advance."""
    port = free_port()
    with listening([sys.executable, "-m", __name__, json.dumps([port, matches, prepared, delay])], port) as backend:
        yield (
            backend.url,
            {
                "FAIRPAGE_BACKEND_URL": backend.url + "/m/{match}",
                "FAIRPAGE_BACKEND_LIST_URL": backend.url + "/list/{cursor}",
            },
        )


if __name__ == "__main__":
    asyncio.run(serve(*json.loads(sys.argv[1])))
