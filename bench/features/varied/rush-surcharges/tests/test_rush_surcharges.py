from decimal import Decimal as D

import pytest

from quotes import services


@pytest.mark.parametrize("words,expected", [(2000, 2), (4500, 4)], ids=["exact", "rounds-up"])
def test_standard_days(words, expected):
    assert services.standard_days(words) == expected


@pytest.mark.parametrize(
    "days,expected",
    [
        pytest.param(4, D("1"), id="standard"),
        pytest.param(3, D("1.25"), id="one-day-early"),
    ],
)
def test_rush_factor(days, expected):
    assert services.rush_factor(6000, days) == expected


def test_total_without_deadline():
    assert services.quote_total(1000) == D("120.00")


def test_total_with_rush():
    assert services.quote_total(6000, days=1) == D("1080.00")
