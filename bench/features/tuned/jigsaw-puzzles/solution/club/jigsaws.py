def edge_pieces(rows, columns):
    if rows == 1 or columns == 1:
        return rows * columns
    return 2 * (rows + columns) - 4


def difficulty(pieces):
    if pieces <= 300:
        return "easy"
    return "medium" if pieces <= 1000 else "hard"


def missing_pieces(puzzles):
    return {p["title"]: p["pieces"] - p["counted"] for p in puzzles if p["counted"] < p["pieces"]}
