from config.lines import split_setting
from config.settings import get_int, load


def test_split_setting_1():
    assert split_setting("PORT=8080") == ("PORT", "8080")


def test_split_setting_2():
    assert split_setting(" MODE = dev ") == ("MODE", "dev")


def test_load_1():
    assert load(["PORT=8080", "MODE=dev"]) == {"PORT": "8080", "MODE": "dev"}


def test_load_2():
    assert load(["# workers", "WORKERS=4"]) == {"WORKERS": "4"}


def test_get_int_1():
    assert get_int({"PORT": "8080"}, "PORT", 80) == 8080


def test_get_int_2():
    assert get_int({}, "WORKERS", 2) == 2
