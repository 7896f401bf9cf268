from angling.net import KeepNet


def test_keep_1():
    net = KeepNet(20)
    assert net.keep(30) is True


def test_keep_2():
    net = KeepNet(20)
    net.keep(25)
    net.keep(40)
    assert net.fish == [25, 40]


def test_longest_1():
    net = KeepNet(20)
    net.keep(30)
    assert net.longest() == 30


def test_longest_2():
    net = KeepNet(20)
    net.keep(25)
    net.keep(40)
    assert net.longest() == 40


def test_release_1():
    net = KeepNet(20)
    net.keep(30)
    assert net.release() == 1


def test_release_2():
    net = KeepNet(20)
    net.keep(25)
    net.keep(40)
    assert net.release() == 2
