from home.chart import Chart


def test_empty():
    chart = Chart()
    assert chart.minutes_of("Ann") == 0
    assert chart.helpers() == []
    assert chart.last_done_by("bins") is None


def test_repeats():
    chart = Chart()
    chart.record("Cy", "bins", 5)
    chart.record("Ann", "floor", 15)
    chart.record("Cy", "floor", 12)
    assert chart.minutes_of("Cy") == 17
    assert chart.helpers() == ["Ann", "Cy"]
    assert chart.last_done_by("floor") == "Cy"
