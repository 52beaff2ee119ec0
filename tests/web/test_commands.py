"""The commands that pages offer, run in real shells."""

import hashlib
import hmac
import html
import re
import subprocess

import pytest

from fairpage.web.presenters.shell import dice_line
from fairpage.web.presenters.working import working_of_roll
from tests.rig.records import HOSTILE, dealt, honest, mines, seeded

SEEDS = ["plain", "-x", "a'b\"$(exit 1)`c`\\n %s !", " é🎲\t\r\n\0 ", HOSTILE]
pytestmark = pytest.mark.parametrize("shell", ["sh", "bash"])


def run(line, shell):
    return subprocess.check_output([shell, "-c", line], text=True).split()


def printed(page, shell):
    lines = re.findall(r"<code[^>]*>(printf [^<]*)", page.text)
    return [run(html.unescape(line), shell)[-2:] for line in lines]


def written(dice):
    return f"{dice[0]}-{dice[1]}"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_roll_s_command_prints_the_digest_and_the_dice(client, game, seed, shell):
    record = dealt("m", seed, [seed])
    game.add(record)
    outputs = printed(client.get("/fair?match=m&roll=2"), shell)
    digest = hmac.new(seed.encode(), f"m:{seed}:2".encode(), "sha256").hexdigest()
    assert [digest, written(record["rolls"][1]["dice"])] in outputs
    assert record["commitment"] in [output[-1] for output in outputs]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_commands_of_a_mines_round(client, game, seed, shell):
    board = mines(mine_count=9, seed=seed, client_seed=seed)
    game.add(board)
    signature = hashlib.sha3_256(f"{seed}:{seed}:3".encode()).hexdigest()
    blocks = [hashlib.shake_256((signature + suffix).encode()).hexdigest(32) for suffix in ("", "next")]
    digests = {output[-1] for output in printed(client.get("/fair?match=r1"), shell)}
    assert digests == {signature, *blocks, board["commitment"]}


def test_dice_uint32(client_with, game, shell):
    record, client = honest(scheme="dice-uint32", games=[12]), client_with(SCHEMES="dice-uint32")
    game.add(record)
    for roll in record["rolls"]:
        outputs = printed(client.get(f"/fair?match=m1&roll={roll['n']}"), shell)
        assert written(roll["dice"]) in [output[-1] for output in outputs]


def test_bytes_that_are_passed_over(shell):
    workings = [working_of_roll(seeded("seed", "m", "c"), n) for n in range(300)]
    passing_over = [working for working in workings if len(working.steps[0].draws) > 2]
    assert {tuple(bool(draw.die) for draw in working.steps[0].draws[:2]) for working in passing_over} >= {
        (True, False),
        (False, True),
    }
    for working in passing_over:
        assert run(dice_line(working), shell) == [working.steps[0].digest, written(working.dice)]


def test_a_roll_of_two_digests_reads_both(shell):
    first, second = (working_of_roll(seeded("seed", "m", "c"), n) for n in (1, 2))
    both = first._replace(steps=first.steps + second.steps)
    digests = "".join(step.digest for step in both.steps)
    assert run(dice_line(both), shell) == [digests, written(first.dice)]
