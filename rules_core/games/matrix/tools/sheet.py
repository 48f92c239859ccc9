"""The decker-and-deck sheet, and the rolls that can be made straight from it."""

from dataclasses import replace
from typing import Annotated

from rules_core import (
    Block,
    Buttons,
    Check,
    Facts,
    Field,
    Form,
    Headline,
    Note,
    Outcome,
    Panel,
    Result,
    RuleError,
    Table,
    Track,
    action,
    listed,
    removal,
    sheet,
    signed,
)

from ..data import ATTACKS, MAX_POOL, MAX_RATING, SABOTEURS, Colour, Harm, UtilityKind
from ..rules.combat import IcDefence, PersonaDefence, Weapon, exchange
from ..rules.deckers import Decker, warnings
from ..rules.execution import Hindrance, Pool, execution_roll, sabotage_target, system_target
from ..rules.run.play.operations import skill_roll
from ..rules.run.setup.ready_made import EXAMPLE_DECKER
from ..rules.utilities import effects
from ..rules.utilities.buying import Homebrew, Utility
from ..rulings import ResistancePool, SleazeTarget
from .calculators.sizes import nuyen, size_blocks
from .checks import stakes
from .checks.attacks import attack_check, body_monitors, monitor
from .inputs.fields import Launch, Modifiers, NodeColour


def _rolled(decker: Decker, what: str, pool: int, check: Check) -> Check:
    if pool > decker.reflexes.hacking_pool:
        raise RuleError(f"{decker.name}'s Hacking Pool is {decker.reflexes.hacking_pool}.", "pool")
    return check.then(f"{decker.name} rolls {what}", lambda *_: decker)


def _hindrance(decker: Decker, modifiers: Modifiers) -> Hindrance:
    """The sheet knows the wounds of the body, and the form gives those of the persona."""
    return modifiers.hindrance._replace(wounds=modifiers.hindrance.wounds + decker.wounds)


def _is_sleaze(utility: Utility) -> bool:
    return utility.utility is UtilityKind.SLEAZE


def _has_target(utility: Utility, barrier: bool) -> bool:
    aimed = utility.utility in (UtilityKind.RELOCATE, *SABOTEURS)
    return effects.sleaze_uses_target(barrier) if _is_sleaze(utility) else aimed


def _barrier_matters(utility: Utility) -> bool:
    return _is_sleaze(utility) and SleazeTarget.BARRIER_ONLY.holds()


@action("Roll")
def roll_utility(
    decker: Decker,
    utility: Utility,
    pool: Pool = 0,
    colour: NodeColour = Colour.GREEN,
    barrier: Annotated[bool, Field("The target is a Barrier", when=_barrier_matters)] = True,
    system_rating: Annotated[
        int,
        Field("System Rating", min=1, max=MAX_RATING, when=lambda utility, barrier: not _has_target(utility, barrier)),
    ] = 4,
    target_rating: Annotated[int, Field("Target's rating", min=1, max=MAX_RATING, when=_has_target)] = 4,
    earlier_turns: Annotated[int, Field("Turns since your first Sleaze", min=0, max=20, when=_is_sleaze)] = 0,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    kind, rating, burdens = utility.utility, utility.rating, _hindrance(decker, modifiers)
    if kind is UtilityKind.SLEAZE:
        target = effects.sleaze_target(target_rating, system_rating, barrier=barrier)
        check = stakes.sleaze(effects.sleaze_roll(rating, pool, target, earlier_turns, burdens), colour)
    elif kind is UtilityKind.RELOCATE:
        check = stakes.relocate(
            *effects.relocate_rolls(rating, pool, target_rating, decker.deck.masking, burdens), colour
        )
    else:
        target = sabotage_target(target_rating) if kind in SABOTEURS else system_target(system_rating)
        test = execution_roll(rating, pool, target, burdens, utility=kind)
        check = stakes.launch(test, colour, kind, rating, decker.deck.mpcp)
    return _rolled(decker, utility.name, pool, check)


def _at_persona(utility: Utility, rival: bool) -> bool:
    return rival or ATTACKS[utility.utility] is not Harm.MATRIX


def _mpcp_matters(utility: Utility, rival: bool) -> bool:
    return _at_persona(utility, rival) and ResistancePool.MPCP.holds()


@action("Attack")
def roll_attack(
    decker: Decker,
    utility: Utility,
    pool: Pool = 0,
    colour: NodeColour = Colour.GREEN,
    rival: Annotated[
        bool, Field("The target is a persona", when=lambda utility: not _at_persona(utility, False))
    ] = False,
    ic_rating: Annotated[
        int, Field("IC's rating", min=1, max=MAX_RATING, when=lambda utility, rival: not _at_persona(utility, rival))
    ] = 4,
    evasion: Annotated[int, Field("Its Evasion", min=1, max=2 * MAX_RATING, when=_at_persona)] = 4,
    bod: Annotated[int, Field("Its Bod", min=1, max=2 * MAX_RATING, when=_at_persona)] = 4,
    hardening: Annotated[int, Field("Its Hardening", min=0, max=2 * MAX_RATING, when=_at_persona)] = 0,
    resist_pool: Annotated[int, Field("Its pool dice", min=0, max=MAX_POOL, when=_at_persona)] = 0,
    mpcp: Annotated[int, Field("Its MPCP", min=1, max=MAX_RATING, when=_mpcp_matters)] = 6,
    modifiers: Modifiers = Modifiers(),
) -> Check:
    weapon = Weapon(utility.rating, utility.damage, area_effect=utility.area_effect > 0, harm=ATTACKS[utility.utility])
    target = PersonaDefence(bod, evasion, hardening, mpcp) if _at_persona(utility, rival) else IcDefence(ic_rating)
    fight = exchange(weapon, target, colour, _hindrance(decker, modifiers), pool, resist_pool)
    return _rolled(decker, utility.name, pool, attack_check(fight))


@action("System operation")
def roll_computer(decker: Decker, launch: Launch = Launch(), modifiers: Modifiers = Modifiers()) -> Check:
    # An operation launches nothing, so only the utilities that are running count.
    burdens = _hindrance(decker, replace(modifiers, launching=0))
    test = skill_roll(decker.computer, launch.system_rating, launch.pool, burdens)
    return _rolled(decker, "Computer", launch.pool, stakes.plain(test, launch.colour, "succeed"))


def roll_buttons(decker: Decker) -> Buttons:
    forms = (
        Form(it.name, roll_attack if it.utility in ATTACKS else roll_utility, {"utility": it})
        for it in decker.utilities
    )
    skill = Form(f"Computer {decker.computer}", roll_computer, inputs={"colour": Colour.GREEN})
    return Buttons(*forms, skill if decker.computer else None, title="Tap to roll")


@action("Add a utility", preview=lambda design: size_blocks(design))
def add_utility(decker: Decker, design: Utility = Utility()) -> Outcome[Decker]:
    return Outcome(decker.buying(design), f"Added {design.name}.")


@action("Add your own utility", preview=lambda own, design: size_blocks(replace(design, own=own)))
def add_own_utility(decker: Decker, own: Homebrew = Homebrew(), design: Utility = Utility()) -> Outcome[Decker]:
    utility = replace(design, own=own)
    return Outcome(decker.buying(utility), f"Added {utility.name}.")


def _described(utility: Utility) -> str:
    return listed(
        [utility.name, *(f"{option} {points}" for option, points in utility.points.items()), *utility.options]
    )


def _on_paper(sheet: Decker) -> list[Block]:
    """The body's monitors are fields already. The persona's is otherwise kept by the run."""
    return [monitor("Persona boxes", 0), *(each for each in decker(sheet).blocks if not isinstance(each, Track))]


@sheet("Decker and deck", example=EXAMPLE_DECKER, blank=Decker(), paper=_on_paper)
def decker(decker: Decker) -> Result:
    """A decker, the deck and its loadout, to pick in the calculators and bring into a run."""
    figures, used = decker.reflexes, decker.memory_used
    rows = [(_described(utility), utility.size.mp, nuyen(utility.price.nuyen)) for utility in decker.utilities]
    removals = [removal(each, label=f"Remove {each.name}") for each in decker.utilities]
    return Result(
        Headline(
            f"{used:,} of {decker.deck.memory:,} Mp",
            f"{nuyen(decker.nuyen_spent)} in utilities",
            tone="warn" if used > decker.deck.memory else "plain",
        ),
        Facts(
            {
                "Hacking Pool": figures.hacking_pool,
                "Initiative": f"{max(figures.reaction - decker.wounds, 0)} + {figures.initiative_dice}d6",
                "Movement": figures.movement,
                **({"Wounds": signed(decker.wounds)} if decker.wounds else {}),
            }
        ),
        *body_monitors(decker),
        *(Note(warning, tone="warn") for warning in warnings(decker)),
        roll_buttons(decker),
        Table(("Utility", "Mp", "Price"), rows, title="Loadout") if rows else None,
        Buttons(Form("Add a utility", add_utility), Form("Add your own utility", add_own_utility)),
        Panel("Remove a utility", Buttons(*removals), folded=True) if removals else None,
        memory_used=used,
        nuyen_spent=decker.nuyen_spent,
        hacking_pool=figures.hacking_pool,
    )
