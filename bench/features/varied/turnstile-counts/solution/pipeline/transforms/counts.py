from itertools import pairwise

from pipeline import settings
from pipeline.transforms.clean import drop_blank


def counter_delta(previous, current):
    return (current - previous) % settings.COUNTER_MODULUS


def hourly_entries(rows):
    for before, after in pairwise(drop_blank(rows)):
        yield after["hour"], counter_delta(before["counter"], after["counter"])


def busiest_hour(rows):
    return max(hourly_entries(rows), key=lambda pair: pair[1], default=(None, 0))[0]
