from toys.robot import Robot


def test_turn_1():
    robot = Robot(10)
    robot.turn()
    assert robot.heading == "left"


def test_turn_2():
    robot = Robot(10)
    robot.turn()
    robot.turn()
    assert robot.heading == "right"


def test_move_1():
    robot = Robot(10)
    assert robot.move(3) == 3


def test_move_2():
    robot = Robot(10)
    robot.move(6)
    robot.turn()
    assert robot.move(2) == 4


def test_report_1():
    robot = Robot(10)
    robot.move(3)
    assert robot.report() == "at 3, facing right"


def test_report_2():
    robot = Robot(10)
    robot.move(5)
    robot.turn()
    assert robot.report() == "at 5, facing left"
