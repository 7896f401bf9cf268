from toys.robot import Robot


def test_turn_1():
    robot = Robot(10)
    robot.turn()
    robot.turn()
    robot.turn()
    assert robot.heading == "left"


def test_turn_2():
    robot = Robot(10)
    robot.move(4)
    robot.turn()
    assert robot.position == 4


def test_turn_3():
    robot = Robot(10)
    robot.move(2)
    robot.turn()
    assert robot.heading == "left"


def test_move_1():
    robot = Robot(10)
    assert robot.move(14) == 10


def test_move_2():
    robot = Robot(10)
    robot.move(3)
    robot.turn()
    assert robot.move(5) == 0


def test_move_3():
    robot = Robot(10)
    robot.move(7)
    robot.move(7)
    assert robot.position == 10


def test_report_1():
    robot = Robot(10)
    assert robot.report() == "at home, facing right"


def test_report_2():
    robot = Robot(10)
    robot.turn()
    assert robot.report() == "at home, facing left"


def test_report_3():
    robot = Robot(10)
    robot.move(10)
    assert robot.report() == "at 10, facing right"
