from pathlib import Path

import migrate as m


def populate(folder, *names):
    for name in names:
        (folder / name).touch()


def test_number_of():
    assert m.number_of(Path("db/0042_add_index.sql")) == 42


def test_number_of_unnumbered():
    assert m.number_of(Path("seed.sql")) is None


def test_used_numbers(tmp_path):
    populate(tmp_path, "0002_b.sql", "0001_a.sql", "seed.sql")
    assert m.used_numbers(tmp_path) == [1, 2]


def test_used_numbers_keeps_repeats(tmp_path):
    populate(tmp_path, "0001_a.sql", "0001_b.sql")
    assert m.used_numbers(tmp_path) == [1, 1]


def test_next_filename(tmp_path):
    populate(tmp_path, "0001_a.sql", "0007_b.sql")
    assert m.next_filename(tmp_path, "Add orders") == "0008_add_orders.sql"


def test_first_filename(tmp_path):
    assert m.next_filename(tmp_path, "Init") == "0001_init.sql"


def test_clashes(tmp_path):
    populate(tmp_path, "0001_a.sql", "0002_b.sql", "0002_c.sql")
    assert m.clashes(tmp_path) == [2]


def test_no_clashes(tmp_path):
    populate(tmp_path, "0001_a.sql")
    assert m.clashes(tmp_path) == []
