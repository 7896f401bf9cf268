#!/usr/bin/env python3
"""Print the developing time for a film."""
import sys

# seconds at 20 C
BASE_TIMES = {'hp5': 450, 'fp4': 510, 'trix': 405}


def mmss(seconds):
    return '%d:%02d' % divmod(seconds, 60)


def main(argv):
    print(mmss(BASE_TIMES[argv[0]]))


if __name__ == '__main__':
    main(sys.argv[1:])
