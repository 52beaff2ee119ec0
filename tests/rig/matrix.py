"""Parameters of which `make test` runs a sample, and `make test-slow` the rest."""

import pytest


def sample(cases, quick=1):
    """All the cases, marked slow but for the first `quick`."""
    return [pytest.param(case, marks=() if at < quick else pytest.mark.slow) for at, case in enumerate(cases)]


def matrix(rows, columns):
    """Every pair of a row and a column. All are marked slow but a diagonal, which has each row and each column."""
    rows, columns = list(rows), list(columns)
    diagonal = {(step % len(rows), step % len(columns)) for step in range(max(len(rows), len(columns)))}
    return [
        pytest.param(row, column, marks=() if (down, across) in diagonal else pytest.mark.slow)
        for down, row in enumerate(rows)
        for across, column in enumerate(columns)
    ]
