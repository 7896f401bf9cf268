from garden.tank import Tank


def test_fills():
    tank = Tank(100)
    tank.fill(30)
    tank.fill(20)
    assert tank.level == 50


def test_drains():
    tank = Tank(100)
    tank.fill(30)
    tank.drain(10)
    assert tank.level == 20


def test_is_full():
    tank = Tank(100)
    assert tank.is_full() is False
    tank.fill(100)
    assert tank.is_full() is True
