"""Lays a report out for a page: its rolls by game, a page at a time, and the working of one."""

import math
from collections.abc import Mapping
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import NamedTuple

from markupsafe import escape

from fairpage.record import Record
from fairpage.report import Report
from fairpage.schemes import DICE_SCHEMES, Dice
from fairpage.schemes.hmac_dice import RollWorking

ROLLS_PER_PAGE = 1000

# Shaped like a Roll. One that is only computed has no game, seat or recorded dice.
Row = tuple[int, int | None, int | None, Dice | None, str]
Cells = Mapping[tuple[object, ...], str]


class Game(NamedTuple):
    number: int | None
    first_n: int
    rows: slice


def working_of(record: Record, n: int) -> RollWorking | None:
    if record.key is None or record.is_mines:
        return None
    return DICE_SCHEMES[record.scheme].working(record.key, record.match_id or "", record.client_seed or "", n)


class RollTable:
    def __init__(
        self, report: Report, opened: int | None = None, asked_page: int | None = None, per_page: int = ROLLS_PER_PAGE
    ) -> None:
        """`opened` is the roll whose working is shown, and it decides the page."""
        self._record, computed = report.record, report.result.computed
        self.rows: list[Row] = [*self._record.rolls, *((n, None, None, None, "turn") for n, _ in computed.unrecorded)]
        self._fair = computed.dice + [dice for _, dice in computed.unrecorded]
        self._faults = {finding.n: finding.code for finding in report.findings("fail")}
        self._first_with = dict(
            zip(map(itemgetter(0), reversed(self.rows)), reversed(range(len(self.rows))), strict=True)
        )

        self.opened, self.per_page = opened, per_page
        self.opened_at = None if opened is None else self._first_with.get(opened)
        self.pages = max(1, math.ceil(len(self.rows) / per_page))
        asked = (asked_page or 1) if self.opened_at is None else self.opened_at // per_page + 1
        self.page = min(asked, self.pages)
        self.start = (self.page - 1) * per_page
        self.has_seats = any(roll.seat for roll in self._record.rolls)

        self.games: list[Game] = []
        end = self.start
        for game, rows in groupby(self.rows[self.start : self.start + per_page], itemgetter(1)):
            start, end = end, end + len(list(rows))
            self.games.append(Game(game, self.rows[start][0], slice(start, end)))

    def working(self, n: int) -> RollWorking | None:
        return working_of(self._record, n)

    def write(self, game: Game, link: str | None, players: Cells, outcomes: Cells, working: str) -> str:
        """A game's rows as HTML, from cells that the template made. A loop in the template takes far longer."""
        href, lines, faults, first_with = link and str(escape(link)), [], self._faults, self._first_with
        rows = zip_longest(self.rows[game.rows], self._fair[game.rows])
        for index, ((n, _, seat, dice, kind), fair) in enumerate(rows, game.rows.start):
            number, fault = f"{n}", faults.get(n)
            start = (
                f'<tr id="roll-{number}"' if first_with[n] == index else "<tr"
            )  # a failed record can repeat a number
            wrong = ' class="wrong"' if fault else ""
            label = f'<a href="{href}&amp;roll={number}#roll-{number}">{number}</a>' if href else number
            lines.append(f"{start}{wrong}><th>{label}</th>{players[seat, kind]}{outcomes[dice, fair, fault]}</tr>")
            if working and index == self.opened_at:
                lines.append(f'<tr class="opened"><td colspan="5">{working}</td></tr>')
        return "\n".join(lines)
