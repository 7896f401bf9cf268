from depot.store import Store


def test_count_of():
    store = Store()
    store.receive("nail", 5)
    assert store.count_of("nail") == 5


def test_take():
    store = Store()
    store.receive("nail", 5)
    assert store.take("nail", 2) is True
    assert store.count_of("nail") == 3


def test_running_low():
    store = Store()
    store.receive("nail", 2)
    store.receive("screw", 9)
    assert store.running_low(5) == ["nail"]
