from troop.progress import award_line, hours_worked, still_to_earn


def test_hours_worked():
    assert hours_worked(["knots"]) == 3
    assert hours_worked(["cooking", "hiking"]) == 13


def test_still_to_earn():
    assert still_to_earn(["knots", "cooking", "hiking"]) == ["sailing"]
    assert still_to_earn(["knots", "sailing"]) == ["cooking", "hiking"]


def test_award_line():
    assert award_line("Ida", ["knots", "hiking"]) == "Ida: knots + hiking"
    assert award_line("Tom", ["cooking"]) == "Tom: cooking"
