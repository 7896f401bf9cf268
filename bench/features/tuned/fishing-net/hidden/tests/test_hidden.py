from angling.net import KeepNet


def test_keep_1():
    net = KeepNet(20)
    assert net.keep(19) is False


def test_keep_2():
    net = KeepNet(20)
    assert net.keep(20) is True


def test_keep_3():
    net = KeepNet(30)
    net.keep(45)
    net.keep(25)
    net.keep(31)
    net.keep(45)
    assert net.fish == [45, 31, 45]


def test_longest_1():
    net = KeepNet(20)
    assert net.longest() == 0


def test_longest_2():
    net = KeepNet(20)
    net.keep(50)
    net.keep(22)
    assert net.longest() == 50


def test_longest_3():
    net = KeepNet(20)
    net.keep(12)
    assert net.longest() == 0


def test_release_1():
    net = KeepNet(20)
    assert net.release() == 0


def test_release_2():
    net = KeepNet(20)
    net.keep(30)
    net.release()
    assert net.fish == []


def test_release_3():
    net = KeepNet(20)
    net.keep(30)
    net.release()
    assert net.longest() == 0
