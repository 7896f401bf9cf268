from netops.dns import Record, zone

ORIGIN = "example.org"


def test_qualify_relative():
    assert zone.qualify("www", ORIGIN) == "www.example.org."


def test_qualify_apex():
    assert zone.qualify("@", ORIGIN) == "example.org."


def test_v4_record():
    got = zone.address_record("www", ORIGIN, "192.0.2.1")
    assert got == Record("www.example.org.", "A", "192.0.2.1", 3600)


def test_v6_record():
    got = zone.address_record("www", ORIGIN, "2001:db8::1", ttl=60)
    assert (got.rtype, got.ttl) == ("AAAA", 60)


def test_line():
    assert zone.zone_line(Record("a.", "A", "192.0.2.1", 60)) == "a. 60 IN A 192.0.2.1"


def test_txt_line():
    assert zone.zone_line(Record("a.", "TXT", "hello", 60)) == 'a. 60 IN TXT "hello"'
