from itertools import accumulate


def days_reached(steps, goal):
    return sum(day >= goal for day in steps)


def running_totals(steps):
    return list(accumulate(steps))
