from weather.alerts import alert_for
from weather.rain import dry_spell, wet_days


def test_wet_days():
    assert wet_days([0, 4, 12]) == 2
    assert wet_days([0, 0]) == 0


def test_dry_spell():
    assert dry_spell([5, 0, 0]) == 2
    assert dry_spell([0, 3, 0]) == 1


def test_alert_for():
    assert alert_for(80) == "red"
    assert alert_for(30) == "yellow"
