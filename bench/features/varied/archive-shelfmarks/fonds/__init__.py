"""Cataloguing helpers for the county record office."""

from fonds._collections import collection_title

__all__ = [
    "collection_title",
]
