from archery.scoring import ArcheryRound


def test_shoot_1():
    game = ArcheryRound(3)
    assert game.shoot(8) is True


def test_shoot_2():
    game = ArcheryRound(3)
    game.shoot(8)
    game.shoot(5)
    assert game.scores == [8, 5]


def test_best_possible_1():
    game = ArcheryRound(3)
    assert game.best_possible() == 30


def test_best_possible_2():
    game = ArcheryRound(3)
    game.shoot(8)
    assert game.best_possible() == 28


def test_restart_1():
    game = ArcheryRound(3)
    game.shoot(8)
    assert game.restart() == 8


def test_restart_2():
    game = ArcheryRound(3)
    game.shoot(9)
    game.shoot(5)
    assert game.restart() == 9
