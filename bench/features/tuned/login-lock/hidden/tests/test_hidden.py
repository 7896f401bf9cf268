import pytest

from accounts.lock import LoginLock


def test_start():
    lock = LoginLock(4)
    assert lock.limit == 4
    assert lock.failures == 0


def test_past_the_limit():
    lock = LoginLock(1)
    lock.fail()
    lock.fail()
    assert lock.failures == 2
    assert lock.is_locked() is True


def test_stays_locked():
    lock = LoginLock(2)
    lock.fail()
    lock.succeed()
    lock.fail()
    assert lock.is_locked() is False
    lock.fail()
    with pytest.raises(PermissionError):
        lock.succeed()
    assert lock.is_locked() is True
