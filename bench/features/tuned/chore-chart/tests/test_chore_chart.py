from home.chart import Chart


def test_minutes_of():
    chart = Chart()
    chart.record("Ann", "dishes", 10)
    chart.record("Bob", "bins", 5)
    chart.record("Ann", "floor", 20)
    assert chart.minutes_of("Ann") == 30


def test_helpers():
    chart = Chart()
    chart.record("Bob", "bins", 5)
    chart.record("Ann", "dishes", 10)
    assert chart.helpers() == ["Ann", "Bob"]


def test_last_done_by():
    chart = Chart()
    chart.record("Ann", "dishes", 10)
    chart.record("Bob", "bins", 5)
    assert chart.last_done_by("dishes") == "Ann"
    assert chart.last_done_by("bins") == "Bob"
