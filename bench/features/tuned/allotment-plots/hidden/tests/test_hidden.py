from allotments.register import PlotRegister


def test_rent_1():
    register = PlotRegister()
    assert register.tenants == {}


def test_rent_2():
    register = PlotRegister()
    register.rent(4, "Joy")
    assert register.rent(4, "Abe") is False


def test_rent_3():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.rent(4, "Abe")
    assert register.tenants == {4: "Joy"}


def test_give_up_1():
    register = PlotRegister()
    assert register.give_up(3) is None


def test_give_up_2():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.rent(7, "Abe")
    register.give_up(4)
    assert register.tenants == {7: "Abe"}


def test_give_up_3():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.give_up(4)
    assert register.give_up(4) is None


def test_plots_of_1():
    register = PlotRegister()
    assert register.plots_of("Joy") == []


def test_plots_of_2():
    register = PlotRegister()
    register.rent(12, "Joy")
    register.rent(3, "Joy")
    assert register.plots_of("Joy") == [3, 12]


def test_plots_of_3():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.give_up(4)
    assert register.plots_of("Joy") == []
