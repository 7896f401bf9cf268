from raceday.finish import Finish, ranking


def test_reads_a_row() -> None:
    assert Finish.from_row("2041, Laser, 55:00") == Finish("2041", "Laser", 3300)


def test_reads_a_retirement() -> None:
    assert Finish.from_row("77,Topper,DNF").elapsed is None


def test_time_is_corrected_by_yardstick() -> None:
    assert Finish("1", "Laser", 3300).corrected == 3000


def test_unlisted_boat_sails_off_scratch() -> None:
    assert Finish("1", "Homebuilt", 3300).corrected == 3300


def test_slow_boat_can_win() -> None:
    fleet = [Finish("1", "Merlin", 3000), Finish("2", "Topper", 3600)]
    assert ranking(fleet) == ["2", "1"]


def test_retirements_are_not_placed() -> None:
    fleet = [Finish("1", "Laser", None), Finish("2", "Laser", 3600)]
    assert ranking(fleet) == ["2"]
