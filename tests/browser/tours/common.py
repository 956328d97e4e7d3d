"""What the tours share."""

BOYO_HANDS = ("QC 8S AD 2C", "5D JC 4H 6S", "KH 3C 9D JOKER", "7C 7D 2H QS")
ALL_READY = "0 ready, 1 ready, 2 ready, 3 ready"


def browse(person, paths, base=""):
    for name, path in paths.items():
        person.page.goto(base + path)
        yield name, person
