from logs.lines import is_error
from logs.summary import error_count, first_error


def test_is_error():
    assert is_error("INFO: no ERROR today") is False


def test_error_count():
    assert error_count([]) == 0
    assert error_count(["WARN: ERROR ahead", "ERROR: x: y"]) == 1


def test_first_error():
    assert first_error([]) is None
    assert first_error(["INFO: a"]) is None
