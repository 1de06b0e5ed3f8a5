"""Hypothesis strategies that several tests share."""

from hypothesis import strategies as st

from ttt import Rules


@st.composite
def any_rules(draw):
    shape = tuple(draw(st.lists(st.integers(1, 4), min_size=1, max_size=4)))
    return Rules(shape, draw(st.integers(1, max(shape))), misere=draw(st.booleans()))
