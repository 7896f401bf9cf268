from updates.releases import newer_releases
from updates.version import is_newer, next_minor


def test_is_newer():
    assert is_newer("2.0.0", "1.4.2") is True
    assert is_newer("1.4.1", "1.4.2") is False


def test_next_minor():
    assert next_minor("1.4.0") == "1.5.0"
    assert next_minor("3.0.0") == "3.1.0"


def test_newer_releases():
    assert newer_releases(["1.0.0", "1.2.0", "2.0.0"], "1.1.0") == ["1.2.0", "2.0.0"]
    assert newer_releases(["1.0.0"], "3.0.0") == []
