from pipeline.transforms.counts import busiest_hour, counter_delta, hourly_entries


def rows(*counters):
    return [{"hour": h, "counter": c} for h, c in enumerate(counters)]


def test_hidden_1():
    assert counter_delta(7, 7) == 0


def test_hidden_2():
    assert counter_delta(9999, 0) == 1


def test_hidden_3():
    assert list(hourly_entries([])) == []


def test_hidden_4():
    assert next(hourly_entries(rows(None, 9995, 5))) == (2, 10)


def test_hidden_5():
    assert busiest_hour(rows(0, 5, 10)) == 1


def test_hidden_6():
    assert busiest_hour(rows(None, 4, None)) is None


def test_hidden_7():
    assert busiest_hour(rows(9900, 9950, 100)) == 2
