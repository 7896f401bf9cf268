from troop.progress import award_line, hours_worked, still_to_earn


def test_hours_worked():
    assert hours_worked([]) == 0
    assert hours_worked(["sailing", "knots", "sailing"]) == 15
    assert hours_worked(["juggling", "cooking"]) == 5


def test_still_to_earn():
    assert still_to_earn([]) == ["cooking", "hiking", "knots", "sailing"]
    assert still_to_earn(["sailing", "hiking", "cooking", "knots"]) == []
    assert still_to_earn(["cooking", "juggling"]) == ["hiking", "knots", "sailing"]


def test_award_line():
    assert award_line("Raj", []) == "Raj: none yet"
    assert award_line("Liv", ["sailing", "cooking", "knots"]) == "Liv: sailing + cooking + knots"
