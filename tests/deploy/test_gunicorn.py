"""The site under real gunicorn, with crowds."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from fairpage.web.server import DEFAULTS
from tests.rig.command import fairpage
from tests.rig.matrix import matrix, sample
from tests.rig.processes import ONE_WORKER, serving, under_gunicorn, wait_until
from tests.rig.records import altered, honest, live

STARTS = {"serve": serving, "wsgi": lambda settings: under_gunicorn(settings=settings)}
MAY_WAIT = {"": 72, "--threads 8": 6}  # by gunicorn's options


@pytest.fixture
def visitor():
    # A pool that trims its idle connections can close one that another thread has just taken.
    with httpx.Client(timeout=60, headers={"Connection": "close"}, limits=httpx.Limits()) as client:
        yield client


@pytest.fixture
def crowd(visitor):
    with ThreadPoolExecutor(100) as pool:
        yield lambda urls: [pool.submit(visitor.get, url) for url in urls]


def statuses(visits):
    return Counter(visit.result().status_code for visit in visits)


@pytest.mark.parametrize("start", sample(STARTS))
def test_both_ways_to_start_have_the_same_defaults(start, visitor, tmp_path):
    with STARTS[start]({"HOME": str(tmp_path)}) as site:
        assert 'data-verdict="verified"' in visitor.get(site.url + "/fair?match=abc123").text
        wait_until(lambda: site.log.read_text().count("Booting worker") == DEFAULTS["workers"])
        assert "Using worker: gthread" in site.log.read_text()
    assert list(Path(tmp_path).iterdir()) == []


@pytest.mark.parametrize(("start", "options"), matrix(STARTS, MAY_WAIT))
def test_a_hung_backend_holds_up_only_those_who_need_it(start, options, game, visitor, crowd):
    may_wait = MAY_WAIT[options]
    game.add(honest("cached"))
    settings = {"FAIRPAGE_BACKEND_TIMEOUT": "50", "GUNICORN_CMD_ARGS": f"--workers 1 {options}"}
    with STARTS[start](game.environ | settings) as site:
        visitor.get(site.url + "/fair?match=cached").raise_for_status()
        game.outage = lambda handler: handler.hang()
        visits = crowd(f"{site.url}/fair?match=m{number}" for number in range(100))
        wait_until(lambda: sum(visit.done() for visit in visits) == 100 - may_wait, 40)

        for path in ("/fair", "/fair/health", "/fair?match=cached", "/fair/report?match=cached"):
            assert visitor.get(site.url + path).status_code == 200
        turned_away = [visit.result() for visit in visits if visit.done()]
        assert len(turned_away) == 100 - may_wait
        assert all(answer.status_code == 503 and "Retry-After" in answer.headers for answer in turned_away)
        assert game.calls.total() - 1 <= min(may_wait, 32)

        game.outage = None
        game.released.set()
        assert statuses(visits)[503] == 100 - may_wait
        game.add(honest("after"))
        assert visitor.get(site.url + "/fair?match=after").status_code == 200


@pytest.mark.slow
def test_64_visitors_on_different_matches_each_get_their_own(game, crowd):
    game.add(*(honest(f"m{number}") for number in range(64)))
    game.delay = 0.3
    with serving(game.environ | ONE_WORKER) as site:
        visits = crowd(f"{site.url}/fair/report?match={match_id}" for match_id in game.matches)
        assert statuses(visits) == {200: 64}
    assert [visit.result().json()["record"] for visit in visits] == list(game.matches.values())


@pytest.mark.slow
def test_a_crowd_on_one_match_causes_one_call_for_each_worker(game, crowd):
    game.add(honest("viral"))
    game.delay = 0.3
    with serving(game.environ) as site:
        assert statuses(crowd([site.url + "/fair?match=viral"] * 64)) == {200: 64}
    assert game.calls["viral"] <= DEFAULTS["workers"]


def test_the_log_has_a_line_for_each_fault_and_failure_and_no_secret(game, visitor):
    failed = altered(honest("failed"))
    game.add(failed, honest("fine"), live("leaky") | {"serverSeed": "live-secret", "rolls": [[0, 9]]})
    game.matches["down"] = 500
    with serving(game.environ | {"FAIRPAGE_BACKEND_TOKEN": "token-secret"}) as site:
        for match_id in game.matches:
            visitor.get(f"{site.url}/fair?match={match_id}")
        log = site.log.read_text()
    lines = [line for line in log.splitlines() if "match=" in line]
    starts = ["failed-verdict match='failed'", "backend-error match='leaky'", "backend-error match='down'"]
    assert all(start in line for start, line in zip(starts, lines, strict=True))
    assert "-secret" not in log
    assert failed["serverSeed"] not in log


@pytest.mark.slow
def test_a_config_file_lies_between_the_defaults_and_the_options(tmp_path):
    (tmp_path / "own.py").write_text(
        "workers = 4\nbind = 'unix:unused'\n"
        "def post_worker_init(worker):\n"
        "    most = worker.wsgi.extensions['fairpage'].cache._most_waiting\n"
        "    worker.log.info(f'own hook: {worker.cfg.workers} {worker.cfg.worker_class_str} {most}')\n"
        "threads = 8\n"
    )
    with serving({"GUNICORN_CMD_ARGS": f"--config {tmp_path}/own.py --workers 1"}) as site:
        wait_until(lambda: "own hook" in site.log.read_text())
        assert "own hook: 1 gthread 6" in site.log.read_text() and "bind setting is not used" in site.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["/games", "/games/"])
@pytest.mark.parametrize("start", STARTS)
def test_script_name_sets_the_prefix_and_no_header_does(start, prefix, visitor):
    with STARTS[start]({"SCRIPT_NAME": prefix} | ONE_WORKER) as site:
        page = visitor.get(f"{site.url}/games/fair?match=abc123", headers={"SCRIPT_NAME": "/gam"})
        assert page.status_code == 200 and '"/games/fair/static/' in page.text
        assert fairpage("verify", page.url).exit_code == 0
