"""`fairpage dealer`, its settings and its manual."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from fairpage.settings import read_settings
from tests.rig.command import fairpage
from tests.rig.dealing import GAME_TOKEN, TOKENS, bearer, dealing, follow_the_manual
from tests.rig.processes import environment


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DEALER_TOKEN", "", "Set FAIRPAGE_DEALER_TOKEN"),
        ("DEALER_TOKEN", "hush", "FAIRPAGE_DEALER_TOKEN must have at least 16"),
        ("BACKEND_TOKEN", "hush", "FAIRPAGE_BACKEND_TOKEN must have at least 16"),
        ("BACKEND_TOKEN", GAME_TOKEN, "must differ"),
        ("DEALER_DATABASE_URL", "sqlite://", "must name a file"),
        ("DEALER_DATABASE_URL", "sqlite:///no/such/folder/file", "No such file"),
        ("DEALER_DATABASE_URL", "sqlite:///text", "not a database"),
        ("DEALER_DATABASE_URL", "postgresql://me:hush@host:port/name", "not a valid"),
        ("DEALER_DATABASE_URL", "sqlite:///fairpage-ledger.sqlite", "must differ from FAIRPAGE_DATABASE_URL"),
        ("DEALER_ABANDON_AFTER", "0", "a time above 0"),
        ("DEALER_URL", "http://127.0.0.1:8003/matches/{match}", "bare address"),
        ("BACKEND_HISTORY_URL", "https://game.example/hush", "{player}"),
        ("BACKEND_HISTORY_URL", "https://game.example/{player}", "FAIRPAGE_BACKEND_URL must be set"),
    ],
)
def test_a_wrong_setting_stops_the_start(name, value, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text("Some other file. " * 20)
    done = fairpage("dealer", settings=TOKENS | {f"FAIRPAGE_{name}": value})
    assert done.exit_code == 2 and said in done.output
    assert "hush" not in done.output and GAME_TOKEN not in done.output


def test_the_dealer_s_address_stands_for_the_backend_s():
    given = {"FAIRPAGE_DEALER_URL": "https://game.example/dealer/"}
    settings = read_settings(given)
    assert (settings.backend_url, settings.backend_list_url, settings.backend_history_url) == (
        "https://game.example/dealer/matches/{match}",
        "https://game.example/dealer/matches?cursor={cursor}",
        "https://game.example/dealer/history/{player}",
    )
    assert set(settings.schemes) == {"dice-bytes", "dice-chain", "mines-shake256"}
    assert read_settings(given | {"FAIRPAGE_SCHEMES": "dice-uint32"}).schemes == ("dice-uint32",)
    with pytest.raises(ValueError, match="not both"):
        read_settings(given | {"FAIRPAGE_BACKEND_URL": "https://game.example/{match}"})


@pytest.mark.parametrize(
    ("given", "seconds"), [("90", 90), ("0.5s", 0.5), ("30m", 1800), ("12 H", 43200), ("1d", 86400)]
)
def test_the_time_until_a_match_is_abandoned(given, seconds):
    assert read_settings({"FAIRPAGE_DEALER_ABANDON_AFTER": given}).dealer_abandon_after == seconds


@pytest.mark.slow
def test_only_the_command_loads_the_store():
    script = "import sys, fairpage, fairpage.cli; fairpage.create_app({}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment(), text=True).split()
    assert "fairpage.dealer.match" in loaded and "fairpage.dealer.database" not in loaded


@pytest.mark.slow
def test_a_chunked_body_past_the_limit_is_not_cut_and_used(tmp_path):
    with dealing(f"sqlite:///{tmp_path}/dealer.sqlite") as running:
        chunks = iter([b"{}", b" " * 20_000, b"and more"])
        assert httpx.put(running.url + "/matches/m1", content=chunks, headers=bearer()).status_code == 413


@pytest.mark.slow
def test_the_manual_leads_from_nothing_to_a_verified_match(tmp_path):
    follow_the_manual(Path(sys.executable).parent, tmp_path)
    assert (tmp_path / "fairpage-dealer.sqlite").stat().st_mode & 0o077 == 0
