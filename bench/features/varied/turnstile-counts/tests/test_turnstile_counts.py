from pipeline.transforms.counts import (
    busiest_hour,
    counter_delta,
    hourly_entries,
)


def rows(*counters):
    return [{"hour": hour, "counter": c} for hour, c in enumerate(counters, start=8)]


def test_delta():
    assert counter_delta(100, 140) == 40


def test_delta_wraps():
    assert counter_delta(9990, 15) == 25


def test_entries():
    result = list(hourly_entries(rows(0, 10, 35)))

    assert result == [(9, 10), (10, 25)]


def test_entries_bridge_a_blank():
    result = list(hourly_entries(rows(0, None, 35)))

    assert result == [(10, 35)]


def test_busiest():
    assert busiest_hour(rows(0, 10, 60, 70)) == 10


def test_busiest_needs_two_rows():
    assert busiest_hour(rows(5)) is None
