from troop.badges import BADGES


def hours_worked(earned):
    return sum(BADGES.get(badge, 0) for badge in set(earned))


def still_to_earn(earned):
    return sorted(badge for badge in BADGES if badge not in earned)


def award_line(name, earned):
    badges = " + ".join(earned) if earned else "none yet"
    return f"{name}: {badges}"
