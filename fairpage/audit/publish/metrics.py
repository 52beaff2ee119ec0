"""The audit's figures as Prometheus text, for node_exporter's textfile collector."""

import os
from pathlib import Path

from fairpage.audit.ledger.entry import QUEUED, VERDICTS
from fairpage.audit.publish.alarms import Alarms
from fairpage.audit.publish.summary import Summary
from fairpage.words.tables import message


def metrics_text(summary: Summary, alarms: Alarms) -> str:
    bots = summary.bots
    bot_matches = {
        "measured": bots.latest.with_rolls,
        "without-moves": bots.without_moves,
        "waiting": bots.waiting,
        "unended": bots.unended,
    }
    gauges: dict[str, dict[str, float]] = {
        "matches": {f'{{verdict="{verdict}"}}': summary.count(verdict) for verdict in VERDICTS},
        "unexplained_failures": {"": alarms.unexplained},
        "exposed_live_seeds": {"": alarms.exposed},
        "queued": {"": summary.count(QUEUED)},
        "void_rolls": {"": summary.count("void-rolls")},
        "bots_unusual": {"": int(bots.unusual)},
        "bot_matches": {f'{{state="{state}"}}': count for state, count in bot_matches.items()},
        "last_finished_timestamp_seconds": {"": int(summary.finished.timestamp()) if summary.finished else 0},
    }
    lines = []
    for gauge, samples in gauges.items():
        name, meaning = f"fairpage_audit_{gauge}", message(f"audit.metrics.{gauge}")
        lines += [f"# HELP {name} {meaning}", f"# TYPE {name} gauge"]
        lines += [f"{name}{labels} {value}" for labels, value in samples.items()]
    return "\n".join(lines) + "\n"


def write_atomically(path: Path, text: str) -> None:
    """Replaces the file in one step. The collector runs as another user, and reads only *.prom."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text)
        draft.chmod(0o644)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
