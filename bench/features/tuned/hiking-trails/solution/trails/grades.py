def grade(climb):
    if climb < 300:
        return "easy"
    return "hard" if climb >= 1000 else "moderate"
