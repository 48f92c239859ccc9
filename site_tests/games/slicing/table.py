"""One round at the customs house, with three players on their own phones."""

NAMES = ("Vex", "Rook", "Juno")
SECRET = "Warden"


def prepare(gm):
    """The form opens on revealing the scene. With the system known, each player types their whole pool."""
    for name in NAMES[1:]:
        gm.act("Add an intruder", name=name, intellect=3, computers=1)
    gm.act("Reveal or hide")


def play_round(gm, players, between):
    vex, rook, juno = (players[name] for name in NAMES)
    vex.send()
    vex.act("Access System", successes=3, failures=1, advantage=2).press("Cover the Tracks").press("End turn")
    gm.send()
    gm.act("Trace User", successes=2, failures=1).press("End turn")
    between()
    rook.send()
    rook.act("Access System", successes=1, failures=2).press("End turn")
    juno.send()
    juno.press("Skip turn")
    return "Juno takes no slicing action. Round 2. Vex's turn."
