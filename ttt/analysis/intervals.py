"""95% intervals: of a share, of a mean, and of anything that has a standard error."""

from collections.abc import Iterable
from math import nan, sqrt
from statistics import NormalDist, fmean, stdev

UPPER_TAIL = 0.975
Z = NormalDist().inv_cdf(UPPER_TAIL)  # Standard errors on each side, in a large sample.


def share_interval(share: float, trials: int) -> tuple[float, float]:
    """Wilson's, which keeps a width even at a share of 0 or 1. With no trials there is none.

    scipy's takes only whole counts, and a draw is half a win. Draws make it err on the wide side.
    A game that is played again adds no evidence, so `trials` should count different ones.
    """
    if not trials:
        return nan, nan
    pull = Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0, min(share, centre - reach)), min(1, max(share, centre + reach))


def mean_interval(
    values: Iterable[float], least: float = 0, most: float = 1
) -> tuple[float, float]:
    """Of independent values between `least` and `most`, such as the scores of pairs of games.

    It is Student's, with one made-up value at each end, as Bonett and Price do for paired shares.
    Otherwise a few values that happen to agree would claim certainty.
    """
    seen = [float(value) for value in values]
    if not seen:
        return nan, nan
    padded = [least, *seen, most]
    reach = errors_to_reach(len(padded) - 1) * stdev(padded) / sqrt(len(padded))
    return max(least, fmean(padded) - reach), min(most, fmean(padded) + reach)


def errors_to_reach(degrees_of_freedom: int) -> float:
    """How many standard errors an interval reaches on each side."""
    from scipy.special import stdtrit  # Here, to spare every other analysis half a second.

    return float(stdtrit(degrees_of_freedom, UPPER_TAIL))
