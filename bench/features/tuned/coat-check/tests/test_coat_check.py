from theatre.cloakroom import Cloakroom


def test_collect():
    room = Cloakroom()
    room.hang(7, "Mia")
    room.hang(8, "Leo")
    assert room.collect(8) == "Leo"
    assert room.collect(7) == "Mia"


def test_tickets_of():
    room = Cloakroom()
    room.hang(1, "Mia")
    room.hang(2, "Leo")
    room.hang(3, "Mia")
    assert room.tickets_of("Mia") == [1, 3]


def test_is_empty():
    room = Cloakroom()
    assert room.is_empty() is True
    room.hang(1, "Mia")
    assert room.is_empty() is False
