import pytest

from garden.tank import Tank


def test_overflow():
    tank = Tank(100)
    tank.fill(80)
    tank.fill(80)
    assert tank.level == 100
    assert tank.is_full() is True


def test_too_little():
    tank = Tank(100)
    tank.fill(5)
    with pytest.raises(ValueError):
        tank.drain(6)
    assert tank.level == 5


def test_all():
    tank = Tank(10)
    tank.fill(5)
    tank.drain(5)
    assert tank.level == 0
