import pytest

from fairpage.core.errors import BadInput
from fairpage.links import BadMatchId, match_path, read_reference
from tests.rig.slips import SENTENCES


@pytest.mark.parametrize(
    ("text", "match_id", "site"),
    [
        (" abc123\n", "abc123", ""),
        ("a?b#c", "a?b#c", ""),
        ("https://game.example/fair?match=a%20b&roll=3#roll-3", "a b", "https://game.example"),
        ("https://game.example/fair-dice?match=7", "7", "https://game.example"),
        ("https://game.example/fair/evidence?match=7", "7", "https://game.example"),
        ("https://game.example/audit/x%23y", "x#y", "https://game.example"),
        ("game.example/fair?match=7", "7", ""),
    ],
)
def test_an_id_or_link_yields_the_id(text, match_id, site):
    assert read_reference(text)[:2] == (match_id, site)


@pytest.mark.parametrize(
    "text", ["", ".", "..", "a/b", "a\\b", "a\0b", "x" * 201, "https://game.example/fair?match=.."]
)
def test_what_is_no_id(text):
    with pytest.raises(BadMatchId):
        read_reference(text)


def test_the_fragment_holds_the_game_s_copy_and_the_typed_one():
    game, typed = read_reference(f"/fair?match=m#clientSeed=a+b&nonce=3&typedCommitment={'AB' * 32}").own_copies()
    assert (game.client_seed, game.terms, typed.commitment) == ("a b", {"nonce": 3}, "ab" * 32)
    assert read_reference("/fair?match=m#roll-3").own_copies() == []


@pytest.mark.parametrize("fragment", ["commitment=abc", "clientSeed=a&clientSeed=b"])
def test_a_malformed_copy_is_an_error(fragment):
    with pytest.raises(BadInput):
        read_reference(f"/fair?match=m#{fragment}").own_copies()


def test_a_link_that_is_written_reads_back():
    fragment = read_reference("/fair?match=m#clientSeed=%3Cé+%22x%22%3E%26").own_fragment
    again = read_reference(match_path("a&b #ü", 4, fragment))
    assert (again.match_id, again.own_copies()[0].client_seed) == ("a&b #ü", '<é "x">&')


ADDED = ["_=_", "utm_source=match&utm_medium=chat", "fbclid=IwAR0", "xtor=RSS-3"]


@pytest.mark.parametrize("added", [*ADDED, "Echobox=1700", ".VxYz.twitter", ":~:text=seed", "seeds&utm_source=a"])
def test_what_an_app_adds_is_no_copy(added):
    link = read_reference(f"/fair?match=m#{added}")
    assert (link.own_copies(), link.own_fragment) == ([], "")


@pytest.mark.parametrize("added", ADDED)
@pytest.mark.parametrize("form", ["clientSeed=a&{}", "clientSeed=a#{}", "clientSeed=a?{}", "{}&clientSeed=a"])
def test_what_an_app_adds_leaves_a_copy_whole(form, added):
    (own,) = read_reference(f"/fair?match=m#{form.format(added)}").own_copies()
    assert own.client_seed == "a"


@pytest.mark.parametrize("fragment", ["", "#clientSeed=a"])
@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_link_is_read_out_of_its_sentence(sentence, fragment):
    link = read_reference(sentence.format(f"https://game.example/fair?match=m1{fragment}"))
    assert link[:3] == ("m1", "https://game.example", fragment[1:])


@pytest.mark.parametrize(
    ("written", "seed"),
    [
        ("my lucky seed", "my lucky seed"),
        ('say "six"&seat=1', 'say "six"'),
        ("mine, please look", "mine"),
        ("mine\nAnn", "mine"),
        ("mine&seat=1 is rigged", "mine"),
        ("5e" * 16 + " is rigged", "5e" * 16),
    ],
)
def test_a_chosen_seed_keeps_its_spaces(written, seed):
    (own,) = read_reference(f"https://game.example/fair?match=m1#clientSeed={written}").own_copies()
    assert own.client_seed == seed


def test_of_two_links_neither_is_taken():
    with pytest.raises(BadMatchId):
        read_reference("https://game.example/fair?match=a and https://game.example/fair?match=b")
