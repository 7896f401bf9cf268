from datetime import date, timedelta
from unittest import TestCase

from creamery.domain.wheel import Maturity, Wheel
from creamery.reports.stock import weight_by_maturity

TODAY = date(2025, 6, 1)


def aged(days, grams=1000):
    return Wheel("L1", TODAY - timedelta(days=days), grams)


class WheelTests(TestCase):
    def test_age(self):
        self.assertEqual(12, aged(12).age_days(TODAY))

    def test_age_before_make_date(self):
        self.assertEqual(0, aged(-3).age_days(TODAY))

    def test_mature_from_ninety_days(self):
        self.assertIs(Maturity.MATURE, aged(90).maturity(TODAY))

    def test_vintage(self):
        self.assertIs(Maturity.VINTAGE, aged(400).maturity(TODAY))


class StockReportTests(TestCase):
    def setUp(self):
        self.report = weight_by_maturity([aged(5, 800), aged(20, 700), aged(100)], TODAY)

    def test_adds_up_a_band(self):
        self.assertEqual(1500, self.report[Maturity.YOUNG])

    def test_empty_band_is_zero(self):
        self.assertEqual(0, self.report[Maturity.VINTAGE])
