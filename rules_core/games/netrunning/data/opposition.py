"""What generated fortresses are made from. All of it is ours."""

from rules_core import Choice


class Threat(Choice):
    """The STR added to walls, the points bought for skills, and the pools that programs are drawn from."""

    LOW = "Low", 2, 0, ("Watchdog/Bloodhound", "Krash/DecKrash/Virizz", "Crystal Ball/Open Sesame")
    MEDIUM = (
        "Medium",
        4,
        15,
        ("Watchdog/Bloodhound/Pit Bull", "Stun/Glue/Spazz/JackAttack", "Killer II/Killer IV", "ElectroLock/Genie"),
    )
    DEADLY = (
        "Deadly",
        8,
        35,
        (
            "Watchdog/Pit Bull/SeeYa",
            "Hellhound/Hellbolt/Brainwipe/Zombie",
            "Killer IV/Killer VI",
            "Flatline/Murphy/VIRAL 15",
            "FileLocker",
        ),
    )

    def __init__(self, _label: str, hardening: int, training: int, pools: tuple[str, ...]) -> None:
        self.hardening, self.training, self.pools = hardening, training, pools


NAMES = ("Basalt", "Cinder", "Harrow", "Juniper", "Lodestar", "Marrow", "Quill", "Tidewater")
TRADES = ("Arms", "Biolabs", "Credit", "Logistics", "Media", "Orbital")
FILES = (
    ("Accounts", "Two sets of books, which do not agree."),
    ("Payroll", "Every employee's pay and home address."),
    ("Guard rota", "Who watches which door, and when."),
    ("Prototype", "Drawings for next year's product."),
    ("Board mail", "Letters that the directors meant to delete."),
    ("Contracts", "A list of clients and what each one pays."),
)
