from chat.channel import Channel
from chat.text import mentions


def test_mentions_1():
    assert mentions("hello @Tom") == ["tom"]


def test_mentions_2():
    assert mentions("meet@noon in the hall") == []


def test_init_1():
    assert Channel([]).unread == {}


def test_post_1():
    channel = Channel(["ana", "ben", "mia"])
    channel.post("@ana wake up @Ana")
    assert channel.unread["ana"] == 1


def test_post_2():
    channel = Channel(["ana", "ben", "mia"])
    channel.post("@tom and @Mia")
    assert channel.unread == {"ana": 0, "ben": 0, "mia": 1}


def test_mark_read_1():
    channel = Channel(["ana", "ben", "mia"])
    channel.post("@ana @mia hello")
    assert channel.mark_read("mia") == 1
    assert channel.mark_read("mia") == 0
    assert channel.unread["ana"] == 1
