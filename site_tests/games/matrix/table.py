"""One turn of the opening scene, played by a game master and three phones."""

NAMES = ("Phul Throttle", "Phul Throttle 2", "Phul Throttle 3")
SECRET = "Killer-4"


def prepare(gm):
    """Two more deckers jack in, out of Killer's reach."""
    gm.act("Add a decker").tap(0, 5)
    gm.act("Add a decker").tap(0, 4)


def play_round(gm, players, between):
    """Phul acts on 16 and 6, Killer on 14 and 4, and the newcomers on 10 and 9. Phul's attack cannot crash Killer."""
    phul, second, third = (players[name] for name in NAMES)
    second.send()
    second.act("Roll initiative", dice=3)
    third.send()
    third.act("Roll initiative", dice=2)
    phul.send()
    phul.act("Attack(M)-5", pool=0, faces=[7, 8, 9, 1, 2]).press("End action")
    gm.send()
    gm.act("Attack", waits=True, successes=1)
    between()
    phul.send()
    phul.act("Phul Throttle resists", resisted_faces=[5, 5, 5, 1, 1, 2])
    gm.send()
    gm.press("End action")
    second.send()
    second.tap(1, 4).press("End action")
    third.send()
    third.press("End action")
    phul.send()
    phul.press("End action")
    gm.send()
    gm.press("End action")
    return "Phul Throttle resists: No damage."
