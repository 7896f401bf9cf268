from logs.lines import is_error
from logs.summary import error_count, first_error


def test_is_error():
    assert is_error("ERROR: disk full") is True
    assert is_error("INFO: started") is False


def test_error_count():
    assert error_count(["ERROR: a", "INFO: b", "ERROR: c"]) == 2
    assert error_count(["INFO: b"]) == 0


def test_first_error():
    assert first_error(["INFO: a", "ERROR: b"]) == "ERROR: b"
    assert first_error(["ERROR: a", "ERROR: b"]) == "ERROR: a"
