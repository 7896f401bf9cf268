def has_pair(dice):
    return len(set(dice)) < len(dice)


def score(dice):
    return 0 if 1 in dice else sum(dice)


def missing_faces(dice):
    return [face for face in range(1, 7) if face not in dice]
