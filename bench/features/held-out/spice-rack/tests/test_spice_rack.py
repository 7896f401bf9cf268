from kitchen.spices import SpiceRack


def test_refill_1():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    assert rack.jars == {"cumin": 40}


def test_refill_2():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    rack.refill("mace", 15)
    assert rack.jars == {"cumin": 40, "mace": 15}


def test_use_1():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    assert rack.use("cumin", 5) is True


def test_use_2():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    rack.use("cumin", 5)
    assert rack.jars == {"cumin": 35}


def test_running_low_1():
    rack = SpiceRack()
    rack.refill("mace", 4)
    assert rack.running_low() == ["mace"]


def test_running_low_2():
    rack = SpiceRack()
    rack.refill("cumin", 40)
    assert rack.running_low() == []
