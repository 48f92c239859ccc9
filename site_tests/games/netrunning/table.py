"""One turn of the example run, played by three netrunners from their own phones."""

NAMES = ("Moth", "Moth 2", "Moth 3")
SECRET = "Payoffs"


def prepare(gm):
    """The form opens on the example netrunner, as the reader has no sheets."""
    gm.act("Add from a sheet").act("Add from a sheet")


def play_round(gm, players, between):
    first, second, third = (players[name] for name in NAMES)
    first.send()
    # A roll of 1 opens the gate whatever the page rolls for it.
    first.act("Wizard's Book", attack_roll=1)
    first.act("Initiative", d10=3)
    second.send()
    second.press("Log on")
    between()
    third.send()
    third.press("Log on")
    gm.send()
    gm.act("Watchdog", attack_roll=100, defence_roll=1)
    gm.act("Next turn")
    return "Moth rolls 3 for the next turn's initiative."
