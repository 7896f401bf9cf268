from .types import Record

__all__ = ["Record"]
