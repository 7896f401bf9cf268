SCRATCH = 1000

YARDSTICKS = {"Laser": 1100, "Topper": 1365, "Merlin": 980}
