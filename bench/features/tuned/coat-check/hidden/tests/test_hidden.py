from theatre.cloakroom import Cloakroom


def test_collect():
    room = Cloakroom()
    room.hang(4, "Mia")
    assert room.collect(5) is None
    assert room.collect(4) == "Mia"
    assert room.is_empty() is True
    assert room.collect(4) is None


def test_tickets_of():
    room = Cloakroom()
    room.hang(12, "Leo")
    room.hang(3, "Leo")
    assert room.tickets_of("Leo") == [3, 12]
    assert room.tickets_of("Mia") == []
