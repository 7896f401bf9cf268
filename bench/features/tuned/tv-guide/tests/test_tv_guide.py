from listings.guide import episode_code, running_time, still_to_come


def test_running_time():
    assert running_time("20:00", "20:45") == 45
    assert running_time("9:30", "11:00") == 90


def test_still_to_come():
    assert still_to_come([{"title": "News", "start": "18:00"}, {"title": "Quiz", "start": "20:00"}], "19:00") == ["Quiz"]
    assert still_to_come([{"title": "News", "start": "18:00"}], "21:30") == []


def test_episode_code():
    assert episode_code(2, 5) == "S02E05"
    assert episode_code(1, 12) == "S01E12"
