_TITLES = {"PR": "Parish registers", "QS": "Quarter sessions", "EST": "Estate papers"}


def collection_title(code):
    """Return the title of a collection, or None if the code is not known."""
    return _TITLES.get(code)
