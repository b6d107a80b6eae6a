"""Hypothesis strategies for questions about numbered players."""

from hypothesis import strategies as st

LIMIT = 2**53 - 1


@st.composite
def pairs(draw):
    size = draw(st.integers(2, LIMIT) | st.sampled_from([2**29, 2**29 + 1, 2**52 + 1, LIMIT]))
    a, b = draw(st.lists(st.integers(1, size), min_size=2, max_size=2, unique=True))
    return size, a, b
