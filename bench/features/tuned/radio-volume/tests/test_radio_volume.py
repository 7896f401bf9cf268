from radio.volume import Volume


def test_turns():
    volume = Volume(4)
    volume.turn(3)
    assert volume.level == 7
    volume.turn(-2)
    assert volume.level == 5


def test_mutes():
    volume = Volume(4)
    volume.toggle_mute()
    assert volume.muted is True


def test_output():
    volume = Volume(6)
    assert volume.output() == 6
    volume.toggle_mute()
    assert volume.output() == 0
