from accounts.lock import LoginLock


def test_counts_failures():
    lock = LoginLock(3)
    lock.fail()
    lock.fail()
    assert lock.failures == 2


def test_locks():
    lock = LoginLock(1)
    assert lock.is_locked() is False
    lock.fail()
    assert lock.is_locked() is True


def test_forgets_failures():
    lock = LoginLock(3)
    lock.fail()
    lock.succeed()
    assert lock.failures == 0
