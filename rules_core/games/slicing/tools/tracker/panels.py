"""The lower half of the tracker: how everyone and everything stands, and the buttons that set the scene."""

from rules_core import Block, Button, Buttons, Clock, Facts, Form, Note, Panel, listed, removal

from ...data.dice import Damage, Difficulty
from ...data.encounters import FULL_SIGNATURE, Role
from ...data.spends import Tier
from ...rules.encounters.actions import security_dice
from ...rules.tracker.effects import Effect
from ...rules.tracker.people import Droid, Participant
from ...rules.tracker.scene import Encounter
from ..rolling.reports import pool_in_words, pool_row
from .set_up import add_command, add_droid, add_slicer, choose_rules, generate_system, set_up_system
from .turns import end_encounter, give_turn, replace_gear, roll_initiative
from .words import effect_in_words, effect_line, rules_in_play


def standings(scene: Encounter) -> list[Block | None]:
    slicers = [_slicer(scene, each) for each in scene.slicers]
    return [system_panel(scene), *slicers, *(_droid(scene, each) for each in scene.droids)]


def initiative_panel(scene: Encounter, slicers: list[Participant]) -> Panel | None:
    """It is open while some have rolled and some have not."""
    if not (scene.in_rounds and slicers):
        return None
    forms = [
        Form(
            f"Initiative: {each.name}",
            roll_initiative,
            {"slicer": each},
            inputs={"poise": each.poise, "readiness": each.readiness},
            detail=f"{each.role} slot: {each.initiative}" if each.initiative else "Not rolled",
        )
        for each in slicers
    ]
    rolled = [each for each in scene.slicers if each.initiative]
    return Panel("Initiative", Buttons(*forms), folded=len(rolled) in (0, len(scene.slicers)))


def system_panel(scene: Encounter) -> Panel:
    def rated(difficulty: Difficulty) -> str:
        return difficulty.label if scene.defences_known else "?"

    facts = {"Rules": rules_in_play(scene), "Security": rated(scene.rating)}
    if scene.defensive_slicing:
        facts["Administrator"] = scene.security.talents
    commands = Facts({each.name: rated(each.difficulty) for each in scene.commands}, title="Commands")
    dice = security_dice(scene.security).pool
    guard = pool_row(dice, "Dice against a break-in") if scene.defences_known and any(dice) else None
    return Panel(scene.name, Facts(facts), guard, commands if scene.commands else None, *_conditions(scene, None))


def _conditions(scene: Encounter, droid: int | None) -> list[Note]:
    return [Note(effect_line(each), tone="warn") for each in scene.conditions if each.droid == droid]


def _droid(scene: Encounter, droid: Droid) -> Panel:
    facts = {"Strain": droid.strain, "Ranks lost": listed(droid.lost) or "None"}
    return Panel(
        f"{droid.name}, droid",
        Facts(facts if scene.knows(droid) else dict.fromkeys(facts, "?")),
        *_conditions(scene, droid.id),
    )


def _slicer(scene: Encounter, slicer: Participant) -> Panel:
    facts = {
        "Computers": not scene.knows(slicer) and "?",
        "Initiative": None if scene.behind_the_screen else slicer.initiative,
        "Boost from gear": slicer.gear_boost,
        "Backdoor": slicer.backdoor and "Open",
        "Gear": slicer.gear is not Damage.NONE and slicer.gear,
        "Strain": slicer.strain,
    }
    facts |= {f"Traced {lead.name}": listed(lead.traced) for lead in slicer.leads}
    facts, dice = {label: fact for label, fact in facts.items() if fact}, slicer.skill.dice
    access = f": {slicer.access.label.lower()}" if scene.in_rounds else ""
    return Panel(
        f"{slicer.name}, {slicer.role.id}{access}",
        pool_row(dice, f"Computers {pool_in_words(dice)}") if scene.knows(slicer) else None,
        Facts(facts) if facts else None,
        *(
            Clock(FULL_SIGNATURE, lead.fragments, title=f"Fragments of {lead.name}'s signature")
            for lead in slicer.leads
            if lead.fragments
        ),
        *(Note(effect_line(effect, scene.droid(effect.droid))) for effect in slicer.timers),
    )


def turn_buttons(scene: Encounter, slicers: list[Participant]) -> Buttons | None:
    readiness = {True: "Has acted", False: "Yet to act"} if scene.in_rounds else {}
    buttons = [Button(it.name, give_turn, {"who": it}, detail=readiness.get(it.acted > 0, "")) for it in slicers]
    return Buttons(*buttons, title="Give the turn to") if buttons else None


def set_up(scene: Encounter) -> Buttons:
    def current(*names: str) -> dict[str, object]:
        return {name: getattr(scene, name) for name in names}

    system = current("name", "rating", "programs", "defensive_slicing", "improved")
    undefended = not any(each.role is Role.DEFENDER and scene.is_pc(each) for each in scene.slicers)
    defender = {"access": True, "administrator": not scene.defensive_slicing}
    return Buttons(
        Form("Choose the rules", choose_rules, inputs=current("tier", "with_basic", "with_intermediate", "side")),
        Form("Generate a system", generate_system, inputs={"defended": undefended and scene.in_rounds}),
        Form("Set up the system", set_up_system, inputs=system),
        Form("Add an intruder", add_slicer, {"role": Role.INTRUDER}),
        Form("Add a defender", add_slicer, {"role": Role.DEFENDER}, inputs=defender),
        Form("Add a command", add_command) if scene.in_rounds else None,
        Form("Add a droid", add_droid) if scene.tiers != (Tier.ENCOUNTER,) else None,
    )


def upkeep(scene: Encounter) -> list[Buttons]:
    endings = Buttons(
        Form("Replace gear", replace_gear, inputs={"slicer": scene.actor}),
        Form("End the encounter", end_encounter),
        *(removal(each, label=f"Remove {each.name}") for each in (*scene.slicers, *scene.droids)),
    )
    lists: dict[str, list[Button]] = {
        f"{each.name}'s effects": [_ending(effect, each) for effect in each.timers] for each in scene.slicers
    }
    lists["Effects on machines"] = [_ending(each) for each in scene.conditions]
    lists["Commands"] = [removal(each, label=f"Remove “{each.name}”") for each in scene.commands]
    return [endings, *(Buttons(*buttons, title=title) for title, buttons in lists.items() if buttons)]


def _ending(effect: Effect, bearer: Participant | None = None) -> Button:
    """One spend can leave two effects of the same name, so the button says what each does."""
    return removal(effect, bearer, label=f"Remove {effect.name}", detail=effect_in_words(effect))
