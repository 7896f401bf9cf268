from archery.scoring import ArcheryRound


def test_shoot_1():
    game = ArcheryRound(3)
    assert game.shoot(0) is True


def test_shoot_2():
    game = ArcheryRound(1)
    game.shoot(8)
    assert game.shoot(9) is False


def test_shoot_3():
    game = ArcheryRound(3)
    game.shoot(4)
    game.shoot(10)
    game.shoot(4)
    game.shoot(7)
    assert game.scores == [4, 10, 4]


def test_best_possible_1():
    game = ArcheryRound(3)
    game.shoot(0)
    assert game.best_possible() == 20


def test_best_possible_2():
    game = ArcheryRound(6)
    game.shoot(7)
    game.shoot(9)
    assert game.best_possible() == 56


def test_best_possible_3():
    game = ArcheryRound(2)
    game.shoot(3)
    game.shoot(6)
    assert game.best_possible() == 9


def test_restart_1():
    game = ArcheryRound(3)
    assert game.restart() == 0


def test_restart_2():
    game = ArcheryRound(3)
    game.shoot(8)
    game.restart()
    assert game.scores == []


def test_restart_3():
    game = ArcheryRound(3)
    game.shoot(2)
    game.restart()
    assert game.best_possible() == 30
