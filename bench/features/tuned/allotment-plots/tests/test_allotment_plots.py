from allotments.register import PlotRegister


def test_rent_1():
    register = PlotRegister()
    assert register.rent(4, "Joy") is True


def test_rent_2():
    register = PlotRegister()
    register.rent(4, "Joy")
    assert register.tenants == {4: "Joy"}


def test_give_up_1():
    register = PlotRegister()
    register.rent(4, "Joy")
    assert register.give_up(4) == "Joy"


def test_give_up_2():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.rent(7, "Abe")
    assert register.give_up(7) == "Abe"


def test_plots_of_1():
    register = PlotRegister()
    register.rent(4, "Joy")
    assert register.plots_of("Joy") == [4]


def test_plots_of_2():
    register = PlotRegister()
    register.rent(4, "Joy")
    register.rent(7, "Abe")
    assert register.plots_of("Abe") == [7]
