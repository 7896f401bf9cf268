def van_trips(boxes, per_trip):
    return (boxes + per_trip - 1) // per_trip


def van_cost(hours):
    return max(3, hours) * 25
