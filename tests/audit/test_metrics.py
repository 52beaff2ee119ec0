"""The Prometheus text and the documented alert rules, as promtool reads them."""

import json
import re
import shutil
import subprocess

import pytest

from tests.rig.manual import blocks
from tests.rig.processes import missing
from tests.rig.records import altered, honest, live

pytestmark = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


def promtool(*arguments, **options):
    command = [shutil.which("promtool") or missing("promtool"), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def samples(path):
    return {name: int(value) for name, value in re.findall(r"(?m)^(\S+) (\d+)$", path.read_text())}


def test_the_figures_are_written_whole_even_by_a_run_that_fails(books, game, tmp_path):
    (folder := tmp_path / "collected").mkdir()
    file = folder / "fairpage.prom"
    game.add(honest("a"), altered(honest("b")), live("c"))
    assert (books.audit("--metrics", file, "--dry-run"), file.exists()) == (1, False)
    assert books.audit("--metrics", file) == 1
    promtool("check", "metrics", input=file.read_text())
    before = samples(file)
    assert before['fairpage_audit_matches{verdict="pending"}'] == before["fairpage_audit_unexplained_failures"] == 1
    books.run("explain", "b", "Known")
    assert books.audit("--metrics", tmp_path / "no such folder/x.prom") == 2
    books.audit("--metrics", file)
    before, game.outage = samples(file), 500
    with file.open() as being_read:
        assert books.audit("--metrics", file) == 2
        assert being_read.read().endswith("\n")
    assert samples(file) == before and list(folder.iterdir()) == [file] and file.stat().st_mode & 0o044


def test_the_documented_rules_fire_when_they_should(books, game, tmp_path):
    (tmp_path / "rules.yml").write_text(*blocks("docs/audit.md", "yaml"))
    promtool("check", "rules", tmp_path / "rules.yml")

    def case(hours, *firing):
        books.audit("--metrics", tmp_path / "now.prom")
        values = samples(tmp_path / "now.prom") | {"fairpage_audit_last_finished_timestamp_seconds": 0}
        series = [{"series": name, "values": f"{value}x300"} for name, value in values.items()]
        alerts = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing]
        query = {"expr": 'count by (alertname) (ALERTS{alertstate="firing"})', "eval_time": f"{hours}h"}
        return {"interval": "1m", "input_series": series, "promql_expr_test": [query | {"exp_samples": alerts}]}

    game.add(honest("a"))
    cases = [case(1, "FairpageAuditStale") | {"input_series": []}, case(1), case(4, "FairpageAuditStale")]
    game.add(altered(honest("b")), live("c", seed_label="a"))
    cases.append(case(1, "FairpageMatchFailed", "FairpageLiveSeedExposed"))
    (tmp_path / "test.yml").write_text(json.dumps({"rule_files": ["rules.yml"], "tests": cases}))
    promtool("test", "rules", tmp_path / "test.yml")
