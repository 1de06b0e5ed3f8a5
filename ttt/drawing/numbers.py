"""Numbers as pictures and sentences write them."""

from decimal import Decimal
from fractions import Fraction
from math import inf


def number(value: float) -> str:
    """With a real minus sign. Only the fraction is ever rounded, and never to nothing."""
    size = abs(value)
    if size == inf:
        text = "∞"
    elif size == int(size) and size < 1e15:
        text = str(int(size))
    elif 10 <= size < 1e15:
        text = f"{float(size):.2f}".rstrip("0").removesuffix(".")
    else:
        text = f"{Decimal(size):.3e}" if isinstance(size, int) else f"{float(size):.4g}"
    return "−" + text if value < 0 else text


def percent(share: float | Fraction, decimals: int = 1) -> str:
    """A chance, with as many more decimals as it takes not to pass for 0% or 100%."""
    for places in range(decimals, max(decimals, 4) + 1):
        text = f"{100 * float(share):.{places}f}"
        if share in (0, 1) or float(text) not in (0, 100):
            return f"{text}%"
    return "<0.0001%" if share < 0.5 else ">99.9999%"
