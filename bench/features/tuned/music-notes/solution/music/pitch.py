from music.notes import NOTES


def transpose(note, semitones):
    return NOTES[(NOTES.index(note) + semitones) % 12]


def steps_up(start, end):
    return (NOTES.index(end) - NOTES.index(start)) % 12


def unknown_notes(names):
    return [name for name in names if name not in NOTES]
