def species_seen(sightings):
    return sorted({s["species"] for s in sightings}, key=lambda name: (name.lower(), name))


def birds_counted(sightings, species):
    return sum(s["count"] for s in sightings if s["species"].lower() == species.lower())


def note_line(sighting):
    if sighting["count"] == 1:
        return sighting["species"]
    return f"{sighting['count']} x {sighting['species']}"
