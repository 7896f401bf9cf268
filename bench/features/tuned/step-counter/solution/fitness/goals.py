def steps_left(walked, goal):
    return max(0, goal - walked)
