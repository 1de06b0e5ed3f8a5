"""How the value of a move is written and tinted."""

from collections.abc import Mapping

from ttt.drawing.numbers import number
from ttt.node import Move
from ttt.search.outcomes import Appraisal, Outcome

Values = Mapping[Move, Appraisal]


def in_full(appraisal: Appraisal) -> str:
    return str(appraisal) if isinstance(appraisal, Outcome) else f"≈ {number(appraisal)}"


def spoken(appraisal: Appraisal) -> str:
    return str(appraisal) if isinstance(appraisal, Outcome) else f"estimated at {number(appraisal)}"


def abbreviated(appraisal: Appraisal) -> str:
    if not isinstance(appraisal, Outcome):
        return number(round(appraisal) if abs(appraisal) >= 10 else round(appraisal, 1))
    if appraisal.value == 0:
        return "D"
    letter = "W" if appraisal.value > 0 else "L"
    return f"{letter}{appraisal.plies or ''}"


def tints(values: Values) -> dict[Move, str]:
    """Each move's class. Estimates are ranked among themselves, in four shades."""
    estimates = [appraisal for appraisal in values.values() if not isinstance(appraisal, Outcome)]
    low, high = min(estimates, default=0), max(estimates, default=0)

    def tint(appraisal: Appraisal) -> str:
        if not isinstance(appraisal, Outcome):
            shade = int(3 * (appraisal - low) / (high - low)) if high > low else 0
            return f"ttt-shade-{shade}"
        if appraisal.value == 0:
            return "ttt-draws"
        return "ttt-wins" if appraisal.value > 0 else "ttt-loses"

    return {move: tint(appraisal) for move, appraisal in values.items()}


def key(values: Values, side: str, is_abbreviated: bool) -> str:
    proved = [isinstance(appraisal, Outcome) for appraisal in values.values()]
    said = [f"Values for {side}"]
    if any(proved):
        letters = "W win, D draw, L loss: proved"
        outcomes = [each for each in values.values() if isinstance(each, Outcome)]
        is_counted = all(each.plies or each.value == 0 for each in outcomes)
        words = "proved, counted in plies" if is_counted else "proved, not all counted"
        said.append(letters if is_abbreviated else words)
    if not all(proved):
        said.append("bare numbers are estimates" if is_abbreviated else "≈ estimated")
        said.append("greener is better")
    return " · ".join(said)
