from weather.alerts import alert_for
from weather.rain import dry_spell, wet_days


def test_wet_days():
    assert wet_days([]) == 0
    assert wet_days([1, 0, 1, 1]) == 3


def test_dry_spell():
    assert dry_spell([0, 0, 2]) == 0
    assert dry_spell([0, 0, 0]) == 3
    assert dry_spell([0, 0, 7, 0]) == 1


def test_alert_for():
    assert alert_for(50) == "red"
    assert alert_for(49) == "yellow"
    assert alert_for(20) == "yellow"
    assert alert_for(19) is None
