def box_label(room, number, fragile):
    label = f"{room.upper()} #{number}"
    return f"{label} (fragile)" if fragile else label


def heavy_boxes(weights):
    return [number for number, kilos in enumerate(weights, 1) if kilos > 20]
