from client.retry import delay, should_retry, total_wait


def test_should_retry_1():
    assert should_retry(429) is True


def test_should_retry_2():
    assert should_retry(501) is False


def test_should_retry_3():
    assert should_retry(500) is True
    assert should_retry(599) is True
    assert should_retry(600) is False


def test_delay_1():
    assert delay(7) == 60


def test_delay_2():
    assert delay(5, cap=10) == 10


def test_delay_3():
    assert delay(6) == 32


def test_total_wait_1():
    assert total_wait(0) == 0


def test_total_wait_2():
    assert total_wait(5, cap=5) == 17


def test_total_wait_3():
    assert total_wait(8) == 183
