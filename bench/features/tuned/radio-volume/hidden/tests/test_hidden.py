from radio.volume import Volume


def test_ends():
    volume = Volume(8)
    volume.turn(5)
    assert volume.level == 10
    volume.turn(-12)
    assert volume.level == 0


def test_unmutes():
    volume = Volume(3)
    assert volume.muted is False
    volume.toggle_mute()
    assert volume.level == 3
    assert volume.output() == 0
    volume.toggle_mute()
    assert volume.output() == 3
