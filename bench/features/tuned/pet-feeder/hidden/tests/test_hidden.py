from pets.feeder import Feeder


def test_refill_1():
    feeder = Feeder(50)
    feeder.refill(2500)
    assert feeder.stock == 2000


def test_refill_2():
    feeder = Feeder(50)
    feeder.refill(1500)
    feeder.refill(600)
    assert feeder.stock == 2000


def test_refill_3():
    feeder = Feeder(50)
    feeder.refill(0)
    assert feeder.stock == 0


def test_serve_1():
    feeder = Feeder(50)
    assert feeder.serve() == 0


def test_serve_2():
    feeder = Feeder(50)
    feeder.refill(30)
    assert feeder.serve() == 30


def test_serve_3():
    feeder = Feeder(50)
    feeder.refill(30)
    feeder.serve()
    assert feeder.stock == 0


def test_meals_left_1():
    feeder = Feeder(50)
    assert feeder.meals_left() == 0


def test_meals_left_2():
    feeder = Feeder(50)
    feeder.refill(149)
    assert feeder.meals_left() == 2


def test_meals_left_3():
    feeder = Feeder(50)
    feeder.refill(100)
    feeder.serve()
    assert feeder.meals_left() == 1
