from pets.feeder import Feeder


def test_refill_1():
    feeder = Feeder(50)
    feeder.refill(300)
    assert feeder.stock == 300


def test_refill_2():
    feeder = Feeder(50)
    feeder.refill(300)
    feeder.refill(100)
    assert feeder.stock == 400


def test_serve_1():
    feeder = Feeder(50)
    feeder.refill(300)
    assert feeder.serve() == 50


def test_serve_2():
    feeder = Feeder(50)
    feeder.refill(300)
    feeder.serve()
    assert feeder.stock == 250


def test_meals_left_1():
    feeder = Feeder(50)
    feeder.refill(300)
    assert feeder.meals_left() == 6


def test_meals_left_2():
    feeder = Feeder(50)
    feeder.refill(50)
    assert feeder.meals_left() == 1
