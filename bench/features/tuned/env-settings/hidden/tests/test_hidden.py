from config.lines import split_setting
from config.settings import get_int, load


def test_split_setting_1():
    assert split_setting("FILTER=level=warn") == ("FILTER", "level=warn")


def test_split_setting_2():
    assert split_setting("THEME=") == ("THEME", "")


def test_load_1():
    assert load(["MODE=dev", "", "  # MODE=test", "MODE = live"]) == {"MODE": "live"}


def test_load_2():
    assert load([]) == {}


def test_get_int_1():
    assert get_int({"PORT": ""}, "PORT", 80) == 80


def test_get_int_2():
    assert get_int({"WORKERS": "0"}, "WORKERS", 2) == 0
