import pytest
from netops.dns import Record
from netops.dns.zone import address_record, qualify, zone_line


def test_hidden_1():
    assert qualify("mail.example.net.", "example.org") == "mail.example.net."


def test_hidden_2():
    assert qualify("a.b", "example.org") == "a.b.example.org."


def test_hidden_3():
    assert address_record("@", "example.org", "192.0.2.9", 0) == Record("example.org.", "A", "192.0.2.9", 0)


def test_hidden_4():
    assert address_record("x", "example.org", "2001:db8::2") == Record("x.example.org.", "AAAA", "2001:db8::2", 3600)


def test_hidden_5():
    with pytest.raises(ValueError):
        address_record("x", "example.org", "nope")


def test_hidden_6():
    assert zone_line(Record("w.", "CNAME", "a.", 5)) == "w. 5 IN CNAME a."


def test_hidden_7():
    assert zone_line(Record("w.", "TXT", "a b", 0)) == 'w. 0 IN TXT "a b"'
