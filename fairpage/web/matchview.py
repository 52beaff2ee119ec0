"""Lays a report out for a page: its rolls by game, a page at a time, and the working of one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, zip_longest
from operator import itemgetter

from markupsafe import Markup, escape

from fairpage.record import Record
from fairpage.report import Report
from fairpage.schemes import DICE_SCHEMES, Dice
from fairpage.schemes.hmac_dice import RollWorking

ROLLS_PER_PAGE = 1000

# game, n, seat, kind, recorded, computed, fault. A roll that is only computed has no game.
Row = tuple[int | None, int, int | None, str, Dice | None, Dice | None, str | None]
Cells = Mapping[tuple[object, ...], str]


def working_of(record: Record, n: int) -> RollWorking | None:
    if record.key is None or record.is_mines:
        return None
    return DICE_SCHEMES[record.scheme].working(record.key, record.match_id or "", record.client_seed or "", n)


@dataclass
class RollTable:
    report: Report
    opened: int | None = None  # the roll whose working is shown
    asked_page: int | None = None
    per_page: int = ROLLS_PER_PAGE
    _written: set[int] = field(default_factory=set, init=False)

    @cached_property
    def rows(self) -> list[Row]:
        computed = self.report.result.computed
        faults = {finding.n: finding.code for finding in self.report.findings("fail")}
        rows: list[Row] = [
            (game, n, seat, kind, dice, fair, faults.get(n))
            for (n, game, seat, dice, kind), fair in zip_longest(self.report.record.rolls, computed.dice)
        ]
        return rows + [(None, n, None, "turn", None, fair, None) for n, fair in computed.unrecorded]

    @cached_property
    def opened_at(self) -> int | None:
        if self.opened is None:
            return None
        return next((index for index, row in enumerate(self.rows) if row[1] == self.opened), None)

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.rows) / self.per_page))

    @property
    def page(self) -> int:
        if self.opened_at is not None:
            return self.opened_at // self.per_page + 1
        return min(max(self.asked_page or 1, 1), self.pages)

    @property
    def start(self) -> int:
        return (self.page - 1) * self.per_page

    @cached_property
    def games(self) -> list[tuple[int | None, list[Row]]]:
        shown = self.rows[self.start : self.start + self.per_page]
        return [(game, list(rows)) for game, rows in groupby(shown, itemgetter(0))]

    @property
    def has_seats(self) -> bool:
        return any(roll.seat for roll in self.report.record.rolls)

    def working(self, n: int) -> RollWorking | None:
        return working_of(self.report.record, n)

    def write(self, rows: list[Row], link: str | None, players: Cells, outcomes: Cells, working: Markup) -> Markup:
        """Table rows from the cells that the template made. A loop in the template takes three times as long."""
        href, lines = link and str(escape(link)), []
        for _, n, seat, kind, dice, fair, fault in rows:
            number, first = str(n), n not in self._written  # a failed record can repeat a number
            self._written.add(n)
            start = f'<tr id="roll-{number}"' if first else "<tr"
            wrong = ' class="wrong"' if fault else ""
            label = f'<a href="{href}&amp;roll={number}#roll-{number}">{number}</a>' if href else number
            lines.append(f"{start}{wrong}><th>{label}</th>{players[seat, kind]}{outcomes[dice, fair, fault]}</tr>")
            if n == self.opened and first and working:
                lines.append(f'<tr class="opened"><td colspan="5">{working}</td></tr>')
        return Markup("\n".join(lines))
