from mail.address import is_internal
from mail.inbox import count_by_domain, outsiders


def test_is_internal():
    assert is_internal("jo@ACME.test") is True
    assert is_internal("jo@notacme.test") is False


def test_outsiders():
    assert outsiders([]) == []
    assert outsiders(["z@y.test", "m@Acme.test", "a@x.test"]) == ["z@y.test", "a@x.test"]


def test_count_by_domain():
    assert count_by_domain([]) == {}
    assert count_by_domain(["a@X.test", "b@x.test"]) == {"x.test": 2}
