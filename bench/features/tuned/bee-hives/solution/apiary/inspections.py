def due_hives(hives):
    return [hive["name"] for hive in hives if hive["days"] is None or hive["days"] >= 7]
