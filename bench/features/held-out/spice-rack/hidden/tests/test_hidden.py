from kitchen.spices import SpiceRack


def test_refill_1():
    rack = SpiceRack()
    assert rack.jars == {}


def test_refill_2():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    rack.refill("cumin", 5)
    assert rack.jars == {"cumin": 45}


def test_refill_3():
    rack = SpiceRack()
    assert rack.refill("mace", 15) is None


def test_use_1():
    rack = SpiceRack()
    assert rack.use("saffron", 1) is False


def test_use_2():
    rack = SpiceRack()
    rack.refill("mace", 15)
    assert rack.use("mace", 15) is True


def test_use_3():
    rack = SpiceRack()
    rack.refill("mace", 15)
    rack.use("mace", 16)
    assert rack.jars == {"mace": 15}


def test_running_low_1():
    rack = SpiceRack()
    rack.refill("mace", 10)
    assert rack.running_low() == []


def test_running_low_2():
    rack = SpiceRack()
    rack.refill("sumac", 2)
    rack.refill("cumin", 40)
    rack.refill("anise", 9)
    assert rack.running_low() == ["anise", "sumac"]


def test_running_low_3():
    rack = SpiceRack()
    rack.refill("cumin", 12)
    rack.use("cumin", 5)
    assert rack.running_low() == ["cumin"]
