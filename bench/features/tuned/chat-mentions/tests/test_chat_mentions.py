from chat.channel import Channel
from chat.text import mentions


def test_mentions_1():
    assert mentions("thanks @ana") == ["ana"]


def test_mentions_2():
    assert mentions("@mia and @ben please look") == ["mia", "ben"]


def test_init_1():
    assert Channel(["ana"]).unread == {"ana": 0}


def test_init_2():
    assert Channel(["ana", "ben"]).unread == {"ana": 0, "ben": 0}


def test_post_1():
    channel = Channel(["ana", "ben", "mia"])
    channel.post("thanks @ana")
    assert channel.unread == {"ana": 1, "ben": 0, "mia": 0}


def test_post_2():
    channel = Channel(["ana", "ben", "mia"])
    channel.post("@ben hi")
    channel.post("@ben and @mia lunch?")
    assert channel.unread == {"ana": 0, "ben": 2, "mia": 1}


def test_mark_read_1():
    channel = Channel(["ana", "ben", "mia"])
    channel.unread["ana"] = 3
    assert channel.mark_read("ana") == 3


def test_mark_read_2():
    channel = Channel(["ana", "ben", "mia"])
    channel.unread["ben"] = 2
    channel.mark_read("ben")
    assert channel.unread["ben"] == 0
