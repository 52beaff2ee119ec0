"""Parameters for a test of every pair, of which `make test` runs a sample."""

import pytest


def matrix(rows, columns):
    """Every pair of a row and a column. All are marked slow but a diagonal, which has each row and each column."""
    rows, columns = list(rows), list(columns)
    diagonal = {(step % len(rows), step % len(columns)) for step in range(max(len(rows), len(columns)))}
    return [
        pytest.param(row, column, marks=() if (down, across) in diagonal else pytest.mark.slow)
        for down, row in enumerate(rows)
        for across, column in enumerate(columns)
    ]
