"""Benchmark output, as Markdown tables with one number in each column."""

from collections.abc import Iterable, Sequence

type Row = Sequence[str]


def print_table(header: Row, rows: Iterable[Row]) -> None:
    """Print each of `rows` as soon as it is available, since one can take minutes."""
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
