from depot.store import Store


def test_unknown():
    store = Store()
    assert store.count_of("nut") == 0
    assert store.take("nut", 1) is False


def test_take():
    store = Store()
    store.receive("nail", 5)
    assert store.take("nail", 6) is False
    assert store.count_of("nail") == 5
    assert store.take("nail", 5) is True


def test_running_low():
    store = Store()
    store.receive("screw", 1)
    store.receive("nail", 2)
    store.receive("nut", 5)
    assert store.running_low(5) == ["nail", "screw"]
