"""No honest match raises an alarm or stalls. A failure names its seed, which fixes the whole match."""

from collections import Counter

import pytest

from fairpage import verify
from fairpage.core.fragment import read_fragment
from tests.kit.devices import node_with_kit
from tests.kit.model import Match

SHORT_CHAIN = 16
EVENTS = {"ok", "not-mine", "unchecked", "stale", "reload", "tab", "new device", "old device", "restart", "roll-voided"}


def play(node, seed):
    match = Match(node, seed)
    match.play()
    record = match.record()
    for device in match.devices:
        checked = device.check()
        assert checked["verdict"] == "verified", checked
        covered = {n for first, last in checked["rollsCovered"] for n in range(first, last + 1)}
        assert match.seen_ok[device.name] <= covered
        assert checked["ownSeed"] or match.unrest
        [copy] = read_fragment(device.link.partition("#")[2])
        assert verify(record, copy).verdict == "verified"
    for chain in (chain for player in record["players"] for chain in player.get("chains", [])):
        if chain.get("to") == chain["from"] + SHORT_CHAIN - 1:
            match.events["ran out"] += 1
    return match.events + Counter(finding["code"] for finding in checked["findings"])


def play_all(node, seeds):
    events = Counter()
    for seed in seeds:
        try:
            events += play(node, seed)
        except Exception as error:
            error.add_note(f"The match's seed is {seed}.")
            raise
    return events.keys()


def test_matches_with_the_kit_as_it_is_served(node):
    assert play_all(node, range(30)) >= EVENTS


@pytest.mark.slow
def test_thousands_of_matches_with_chains_that_run_out(tmp_path):
    with node_with_kit(tmp_path, chain_length=SHORT_CHAIN) as node:
        assert play_all(node, range(1000, 3000)) >= EVENTS | {"ran out"}
