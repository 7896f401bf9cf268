#!/usr/bin/env python3
"""Print the developing time for a film."""
import sys

# seconds at 20 C
BASE_TIMES = {'hp5': 450, 'fp4': 510, 'trix': 405}


def mmss(seconds):
    return '%d:%02d' % divmod(seconds, 60)


def base_time(film):
    if film.lower() not in BASE_TIMES:
        raise ValueError('unknown film: ' + film)
    return BASE_TIMES[film.lower()]


def adjust(seconds, temp_c, push=0):
    return max(300, seconds - 30 * (temp_c - 20) + 120 * push)


def recipe(film, temp_c=20, push=0):
    return '%s at %dC: %s' % (film.upper(), temp_c, mmss(adjust(base_time(film), temp_c, push)))


def main(argv):
    print(mmss(BASE_TIMES[argv[0]]))


if __name__ == '__main__':
    main(sys.argv[1:])
