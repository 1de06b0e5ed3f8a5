from fractions import Fraction
from math import inf

from ttt.drawing.numbers import number, percent


def test_only_the_fraction_of_a_number_is_rounded():
    values = [12345, 12345.0, -12345.5, 1 / 3, 99.125, 2e-7, -inf, Fraction(7, 2)]
    written = ["12345", "12345", "−12345.5", "0.3333", "99.12", "2e-07", "−∞", "3.5"]
    assert list(map(number, values)) == written


def test_a_chance_is_never_rounded_to_certainty_or_to_nothing():
    shares = [Fraction(6929, 6930), Fraction(1, 6930), 0.5, 0, 1, Fraction(1, 10**400)]
    written = ["99.99%", "0.01%", "50.0%", "0.0%", "100.0%", "<0.0001%"]
    assert list(map(percent, shares)) == written
