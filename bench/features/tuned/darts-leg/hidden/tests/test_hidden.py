from pub.darts import DartsLeg


def test_score_1():
    leg = DartsLeg(101)
    assert leg.score(120) == 101


def test_score_2():
    leg = DartsLeg(101)
    assert leg.score(101) == 0


def test_score_3():
    leg = DartsLeg(101)
    leg.score(60)
    leg.score(42)
    assert leg.remaining == 41


def test_is_won_1():
    leg = DartsLeg(101)
    leg.score(140)
    assert leg.is_won() is False


def test_is_won_2():
    leg = DartsLeg(101)
    leg.score(100)
    assert leg.is_won() is False


def test_is_won_3():
    leg = DartsLeg(101)
    leg.score(61)
    leg.score(40)
    assert leg.is_won() is True


def test_finishing_double():
    assert DartsLeg(40).finishing_double() == 20
    assert DartsLeg(42).finishing_double() is None
    assert DartsLeg(7).finishing_double() is None
    assert DartsLeg(0).finishing_double() is None
