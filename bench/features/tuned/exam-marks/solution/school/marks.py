def average(marks):
    return sum(marks) / len(marks) if marks else 0


def grade(mark):
    return "A" if mark >= 90 else "B" if mark >= 75 else "C"


def passed(marks):
    return sorted(name for name, mark in marks.items() if mark >= 50)
