import unittest

import darkroom


class DarkroomTest(unittest.TestCase):
    def test_known_film(self):
        self.assertEqual(darkroom.base_time('HP5'), 450)

    def test_unknown_film(self):
        with self.assertRaises(ValueError):
            darkroom.base_time('gold')

    def test_warm_and_pushed(self):
        self.assertEqual(darkroom.adjust(450, 22, push=1), 510)

    def test_floor(self):
        self.assertEqual(darkroom.adjust(405, 26), 300)

    def test_whiteboard(self):
        self.assertEqual(darkroom.recipe('hp5', 22), 'HP5 at 22C: 6:30')

    def test_whiteboard_defaults(self):
        self.assertEqual(darkroom.recipe('fp4'), 'FP4 at 20C: 8:30')
