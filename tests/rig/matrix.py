"""Parameters of which `make test` runs a sample, and `make test-slow` the rest."""

from itertools import groupby

import pytest


def sample(cases, quick=1):
    """All the cases, marked slow but for the first `quick`."""
    return [pytest.param(case, marks=() if at < quick else pytest.mark.slow) for at, case in enumerate(cases)]


def matrix(rows, columns):
    """Every pair of a row and a column. All are marked slow but a diagonal, which has each row once."""
    return [
        pytest.param(row, column, marks=() if across == down % len(columns) else pytest.mark.slow)
        for down, row in enumerate(rows)
        for across, column in enumerate(columns)
    ]


def sample_browser_tests(items):
    """Where each case of a test opens a page, marks all but the first slow, unless it has a sample of its own."""
    in_browser = (item for item in items if "open_page" in item.fixturenames)
    for _, cases in groupby(sorted(in_browser, key=_function_of), _function_of):
        first, *rest = cases
        if not any(case.get_closest_marker("slow") for case in (first, *rest)):
            for case in rest:
                case.add_marker("slow")


def _function_of(item):
    return item.nodeid.partition("[")[0]
