from pathlib import Path
import migrate as m


def fill(folder, *names):
    for name in names:
        (folder / name).touch()
    return folder


def test_hidden_1():
    assert m.number_of(Path("my_db/0000_base.sql")) == 0


def test_hidden_2():
    assert m.number_of(Path("seed_data.sql")) is None


def test_hidden_3(tmp_path):
    assert m.used_numbers(fill(tmp_path, "0000_a.sql", "0003_b.txt")) == [0]


def test_hidden_4(tmp_path):
    assert m.used_numbers(fill(tmp_path, "10_a.sql", "9_b.sql")) == [9, 10]


def test_hidden_5(tmp_path):
    assert m.next_filename(fill(tmp_path, "seed.sql"), "Drop e-mail!") == "0001_drop_e_mail.sql"


def test_hidden_6(tmp_path):
    assert m.next_filename(fill(tmp_path, "0099_a.sql"), "X") == "0100_x.sql"


def test_hidden_7(tmp_path):
    assert m.clashes(fill(tmp_path, "0005_a.sql", "0005_b.sql", "0005_c.sql", "0002_a.sql", "0002_b.sql")) == [2, 5]


def test_hidden_8(tmp_path):
    assert m.clashes(fill(tmp_path, "seed.sql", "views.sql")) == []


def test_hidden_9(tmp_path):
    assert m.clashes(tmp_path) == []
