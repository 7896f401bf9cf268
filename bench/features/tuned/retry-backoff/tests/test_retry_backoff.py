from client.retry import delay, should_retry, total_wait


def test_should_retry_1():
    assert should_retry(503) is True


def test_should_retry_2():
    assert should_retry(404) is False


def test_delay_1():
    assert delay(1) == 1


def test_delay_2():
    assert delay(4) == 8


def test_total_wait_1():
    assert total_wait(2) == 3


def test_total_wait_2():
    assert total_wait(4) == 15
