"""How much arithmetic may be spent while somebody waits. Work is counted as examples × weights × steps."""

from collections.abc import Sequence

from nncore.unroll import parameter_count

AT_ONCE = 1.2e9  # about a quarter of a second. Every limit on work is a share or a multiple of this
WHOLE_RUN = 250  # times that, whatever a link asks for


def steps_within(sizes: Sequence[int], rows: int, share: float = 1) -> int:
    """How many steps on `rows` examples fit."""
    return int(share * AT_ONCE / ((rows + 50) * parameter_count(sizes)))  # an update costs about as much as 50 rows


def rows_within(sizes: Sequence[int], passes: float) -> int:
    """How many examples can go through the network so many times."""
    return int(AT_ONCE / (passes * parameter_count(sizes)))
