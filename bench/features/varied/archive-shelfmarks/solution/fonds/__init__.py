"""Cataloguing helpers for the county record office."""

from fonds._collections import collection_title
from fonds._shelfmarks import cite, parse_shelfmark, shelf_order

__all__ = [
    "cite",
    "collection_title",
    "parse_shelfmark",
    "shelf_order",
]
