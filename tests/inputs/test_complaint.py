import pytest

from fairpage.inputs.complaint import find_hashes, find_matches

LINK = "https://game.example/fair?match=abc123"
HASH = "ab12" * 16


@pytest.mark.parametrize(
    ("message", "sure", "guessed"),
    [
        ("abc123", ["abc123"], []),
        ("QWERTY", ["QWERTY"], []),
        (HASH, [HASH], []),
        ("live, mines;uint32\nabc123 abc123", ["live", "mines", "uint32", "abc123"], []),
        ("Hello,\nMatch ID: abc123\nThanks", ["abc123"], ["Hello", "Thanks"]),
        (f"{LINK}\nrigged", [LINK], ["rigged"]),
        (f"He got 6-6 in game 3!!! Look: {LINK}. I want my 500 coins back", [LINK], []),
        (f"rigged ({LINK}#clientSeed=a:b), see <{LINK}4>", [LINK + "#clientSeed=a:b", LINK + "4"], []),
        (f"see [this]({LINK}) and https://game.example/shop\nfrom player99 on the app", [LINK], ["player99"]),
        ("Your dice are rigged in match 48213, 500 coins lost to 6-6 at 10pm", ["48213"], []),
        ("look at matches 998, 4711 and 4712 for me", ["998", "4711", "4712"], []),
        ("the match id is 4711 and 4712 too", ["4711", "4712"], []),
        ("please look at abc123 because it is rigged", ["abc123"], []),
        ("please look at altered-roll, you so-called experts", [], ["altered-roll", "so-called"]),
        (f"in abc123 I was shown {HASH}", ["abc123"], [HASH]),
        ("your dice are rigged and I want a refund", [], []),
    ],
)
def test_finding_the_matches(message, sure, guessed):
    found = find_matches(message)
    assert [text for text, is_sure in found if is_sure] == sure
    assert [text for text, is_sure in found if not is_sure] == guessed


@pytest.mark.parametrize("around", ["{}😡😡", "`{}`", "«{}»", "{}。", "{}.Please help", "{}!!I want", "“{}”", "{}…"])
def test_what_touches_a_link_is_not_part_of_the_seed(around):
    link = f"{LINK}#clientSeed=47424f2c"
    assert [text for text, _ in find_matches("look at this " + around.format(link))] == [link]


@pytest.mark.parametrize(
    ("message", "found"),
    [
        (f"The commitment I was shown:\n{HASH.upper()}", {HASH: True}),
        (f"the hash fits the seed {HASH}", {HASH: False}),
        (f"{LINK}#commitment={HASH}", {}),
    ],
)
def test_finding_a_commitment(message, found):
    assert find_hashes(message) == found
