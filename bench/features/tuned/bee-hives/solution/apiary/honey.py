def harvest(stores):
    return sum(max(0, kilos - 15) for kilos in stores)


def full_jars(kilos, jar_grams):
    return kilos * 1000 // jar_grams
