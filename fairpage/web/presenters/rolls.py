"""Lays a report out for a page: its rolls, a game or a page at a time, and the working of one."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import groupby, starmap, zip_longest
from operator import itemgetter
from typing import NamedTuple

from markupsafe import escape

from fairpage.core.record import Dice
from fairpage.report import Report
from fairpage.web.presenters.working import RollWorking, working_of_roll

ROLLS_PER_PAGE = 1000
MOST_MISSING_ROWS = 5  # a longer gap is one row
FITS_ITS_COLUMN = 10  # letters of a name, on a phone

# Shaped like a Roll. One that is only computed has no game, seat or recorded dice.
Row = tuple[int, int | None, int | None, Dice | None, str]
Cells = Mapping[tuple[object, ...], str]


class Game(NamedTuple):
    number: int | None
    first_n: int
    rows: slice


class RollTable:
    def __init__(
        self,
        report: Report,
        opened: int | None = None,
        asked_page: int | None = None,
        per_page: int = ROLLS_PER_PAGE,
        *,
        by_game: bool = False,
        asked_game: int | None = None,
    ) -> None:
        """`opened` is the roll whose working is shown, and it decides the game or the page.

        With `by_game` only one game is laid out, unless a page is asked for, that game is longer than one, or a
        roll number repeats.
        """
        self._record, computed = report.record, report.result.computed
        self.rows: list[Row] = [*self._record.rolls, *((n, None, None, None, "turn") for n, _ in computed.unrecorded)]
        self._fair = computed.dice + [dice for _, dice in computed.unrecorded]
        failures = report.findings("fail")
        self._faults = {found.n: found.code for found in failures}
        self._gaps = {found.n: found.params["expected"] for found in failures if found.code == "roll-sequence"}
        numbers = list(map(itemgetter(0), self.rows))
        self._numbers = set(numbers)
        self._repeats = _repeats(numbers) if len(self._numbers) < len(numbers) else set()
        # Void rolls by the row that they stand before. Those after the last row have the number of rows.
        self._voids: dict[int, list[tuple[int, int]]] = {}
        for void in report.voids:
            self._voids.setdefault(bisect_left(numbers, void[0]), []).append(void)
        self._numbers.update(n for n, _ in report.voids)

        self.opened, self.per_page = opened, per_page
        self.opened_at = numbers.index(opened) if opened is not None and opened in numbers else None
        self.pages = max(1, math.ceil(len(self.rows) / per_page))
        if asked_page is not None and self.opened_at is None:
            lead = (min(asked_page or 1, self.pages) - 1) * per_page
        else:
            lead = self._leading_row(numbers, asked_game) if by_game else self.opened_at or 0
        self.page = lead // per_page + 1
        # A link leads to a number's first row, so one game alone could leave out the row that repeats it.
        games = self._games(0, len(self.rows)) if by_game and asked_page is None and not self._repeats else []
        alone = next((game for game in games if lead < game.rows.stop), None) if len(games) > 1 else None
        self.is_one_game = alone is not None and len(self.rows[alone.rows]) <= per_page
        self.start = alone.rows.start if alone and self.is_one_game else (self.page - 1) * per_page
        self.games = [alone] if alone and self.is_one_game else self._games(self.start, self.start + per_page)
        self.is_computed = self._record.has_seeds and "client-seed-unknown" not in report.codes
        self.has_seats = any(roll.seat for roll in self._record.rolls)

    def _leading_row(self, numbers: list[int], game: int | None) -> int:
        """The row that must be shown: what was asked for, else the first that fails, else where play stands."""
        last = max(0, len(numbers) - 1)
        if self.opened_at is not None:
            return self.opened_at
        if self.opened is not None:
            return min(bisect_left(numbers, self.opened), last)
        if game is not None and game in (games := [row[1] for row in self.rows]):
            return games.index(game)
        otherwise = 0 if self._record.ended else last
        return next((at for at, n in enumerate(numbers) if n in self._faults), otherwise)

    def _games(self, start: int, stop: int) -> list[Game]:
        games = []
        for game, rows in groupby(self.rows[start:stop], itemgetter(1)):
            games.append(Game(game, self.rows[start][0], slice(start, start := start + len(list(rows)))))
        return games

    @property
    def failing_games(self) -> set[int]:
        return {roll.game for roll in self._record.rolls if roll.n in self._faults}

    @property
    def game_numbers(self) -> list[int]:
        """The games of the whole match, not only of this page."""
        return list(dict.fromkeys(map(itemgetter(1), self._record.rolls)))

    @property
    def names(self) -> tuple[str, str]:
        """The names by seat. Two long ones lose the start that they share, or their column would show nothing else."""
        one, other = self._record.given_name(1) or "", self._record.given_name(2) or ""
        most = min(len(one), len(other)) - 4
        shared = next((index for index in range(most) if one[index] != other[index]), most)
        if shared < 4 or max(len(one), len(other)) <= FITS_ITS_COLUMN:
            return one, other
        return f"{one[:2]}…{one[shared:]}", f"{other[:2]}…{other[shared:]}"

    def working(self, n: int) -> RollWorking | None:
        return working_of_roll(self._record, n)

    def write(
        self,
        game: Game,
        link: str | None,
        players: Cells,
        outcomes: Cells,
        missing: Callable[..., str],
        void: Callable[..., str],
        working: str,
    ) -> str:
        """A game's rows as HTML, from cells that the template made. A loop in the template takes far longer."""
        href, faults, repeats = str(escape(link or "")), self._faults, self._repeats
        rows = zip_longest(self.rows[game.rows], self._fair[game.rows])
        parts: list[str] = []
        for index, ((n, _, seat, dice, kind), fair) in enumerate(rows, game.rows.start):
            if index in self._voids:
                parts += starmap(void, self._voids[index])
            fault = faults.get(n)
            if fault and n in self._gaps and index not in repeats:
                parts += [missing(*numbers) for numbers in self._missing(self._gaps[n], n)]
            opened = working and index == self.opened_at
            row = ("" if index in repeats else f' id="roll-{n}"') + (' class="wrong"' if fault else "")
            anchor = ' id="opened"' if opened else ""  # one for all the rows' links packs better than a number in each
            number = f'<a href="{href}&amp;roll={n}#opened">{n}</a>' if link else n
            parts += f"<tr{row}><th{anchor}>{number}</th>", players[seat, kind], outcomes[dice, fair, fault], "</tr>\n"
            if opened:
                parts.append(f'<tr class="opened"><td colspan="5">{working}</td></tr>\n')
        if game.rows.stop == len(self.rows):
            parts += starmap(void, self._voids.get(len(self.rows), ()))
        return "".join(parts)

    def _missing(self, expected: int, n: int) -> list[tuple[int, int]]:
        """The first and last number of each row that stands for what a gap leaves out. A misplaced roll is not that."""
        if n - expected > MOST_MISSING_ROWS:
            return [(expected, n - 1)]
        return [(number, number) for number in range(expected, n) if number not in self._numbers]


def _repeats(numbers: list[int]) -> set[int]:
    """The places of the numbers that came before, as they can in a failed record."""
    first_with = {n: index for index, n in reversed(list(enumerate(numbers)))}
    return set(range(len(numbers))) - set(first_with.values())
