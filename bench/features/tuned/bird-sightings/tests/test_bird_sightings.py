from birds.sightings import birds_counted, note_line, species_seen


def test_species_seen():
    assert species_seen([{"species": "wren", "count": 1}, {"species": "robin", "count": 2}]) == ["robin", "wren"]
    assert species_seen([{"species": "owl", "count": 1}]) == ["owl"]


def test_birds_counted():
    assert birds_counted([{"species": "owl", "count": 1}, {"species": "owl", "count": 2}], "owl") == 3
    assert birds_counted([{"species": "owl", "count": 1}, {"species": "jay", "count": 4}], "jay") == 4


def test_note_line():
    assert note_line({"species": "robin", "count": 3}) == "3 x robin"
    assert note_line({"species": "swan", "count": 12}) == "12 x swan"
