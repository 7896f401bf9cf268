from birds.sightings import birds_counted, note_line, species_seen


def test_species_seen():
    assert species_seen([]) == []
    assert species_seen([{"species": "owl", "count": 1}, {"species": "owl", "count": 2}]) == ["owl"]
    assert species_seen([{"species": "swan", "count": 1}, {"species": "jay", "count": 2}, {"species": "swan", "count": 4}]) == ["jay", "swan"]


def test_birds_counted():
    assert birds_counted([], "owl") == 0
    assert birds_counted([{"species": "Owl", "count": 2}, {"species": "owl", "count": 5}], "OWL") == 7
    assert birds_counted([{"species": "jay", "count": 2}], "owl") == 0


def test_note_line():
    assert note_line({"species": "owl", "count": 1}) == "owl"
    assert note_line({"species": "blue jay", "count": 2}) == "2 x blue jay"
    assert note_line({"species": "Wren", "count": 1}) == "Wren"
