from updates.releases import newer_releases
from updates.version import is_newer, next_minor


def test_is_newer():
    assert is_newer("1.10.0", "1.9.0") is True
    assert is_newer("1.4.2", "1.4.2") is False


def test_next_minor():
    assert next_minor("2.9.7") == "2.10.0"


def test_newer_releases():
    assert newer_releases([], "1.0.0") == []
    assert newer_releases(["1.11.0", "1.9.0", "1.10.0"], "1.9.0") == ["1.11.0", "1.10.0"]
