from pub.darts import DartsLeg


def test_score_1():
    leg = DartsLeg(101)
    assert leg.score(60) == 41


def test_score_2():
    leg = DartsLeg(101)
    leg.score(20)
    leg.score(5)
    assert leg.remaining == 76


def test_is_won_1():
    leg = DartsLeg(101)
    assert leg.is_won() is False


def test_is_won_2():
    leg = DartsLeg(101)
    leg.score(101)
    assert leg.is_won() is True


def test_finishing_double():
    assert DartsLeg(32).finishing_double() == 16
    assert DartsLeg(101).finishing_double() is None
