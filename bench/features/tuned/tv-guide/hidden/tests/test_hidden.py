from listings.guide import episode_code, running_time, still_to_come, to_minutes


def test_running_time():
    assert running_time("23:30", "0:15") == 45
    assert running_time("22:00", "2:00") == 240
    assert running_time("6:50", "7:05") == 15


def test_still_to_come():
    assert still_to_come([], "12:00") == []
    assert still_to_come([{"title": "News", "start": "18:00"}], "18:00") == []
    assert still_to_come([{"title": "Quiz", "start": "20:00"}, {"title": "Film", "start": "10:00"}], "9:30") == ["Quiz", "Film"]


def test_episode_code():
    assert episode_code(None, 7) == "E07"
    assert episode_code(11, 104) == "S11E104"
    assert episode_code(0, 1) == "S00E01"


def test_to_minutes():
    assert to_minutes("9:30") == 570
