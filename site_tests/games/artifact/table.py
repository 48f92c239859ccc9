"""One turn at the checkpoint, for a game master and three players' phones."""

NAMES = ("Ilsa", "Bram", "Oda")
SECRET = "Lurker"


def prepare(gm):
    """Ilsa and the sentry are in the example already."""
    for name in NAMES[1:]:
        gm.act("Add an NPC", name=name, score=5, damage=30, player=True)
    gm.act("Add an opponent", name=SECRET, unseen=True)


def _caught_up(tab):
    tab.send()
    return tab


def play_round(gm, players, between):
    """Each form starts on the only opponent in sight, and the sentry's on Ilsa's crawler."""
    ilsa, bram, oda = (players[name] for name in NAMES)
    _caught_up(ilsa).act("Exchange", roll=2)
    _caught_up(gm).act("Resist", roll=3)
    gm.press("Aggression")
    _caught_up(bram).act("Weapon", roll=2)
    bram.press("Target Hit, Extra Damage")
    between()
    _caught_up(oda).press("Use action")
    _caught_up(gm).act("Laser", roll=10)
    gm.press("Next turn")
    return "Sentry is hit, and takes damage (Target Hit, Extra Damage)."
