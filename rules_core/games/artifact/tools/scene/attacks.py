"""An attack in a scene: the roll that starts it, and then the picks against each target."""

from dataclasses import replace
from functools import cache
from typing import Annotated, NamedTuple, cast

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Field,
    Form,
    Headline,
    Outcome,
    Panel,
    Verdict,
    action,
    counted,
)

from ...data import DODGING_ATTRIBUTES, LONGEST_NAME, MOST_BEAM_TARGETS, MOST_PICKS, MOST_ROUNDS, Stress
from ...rules.attacks.damage import Chooser, Hit, Picks, Shot, require_legal
from ...rules.scene import attacks
from ...rules.scene.encounter import Cue, Encounter, LastHit, Strike, Target
from ...rules.scene.members import Participant, Ride
from ...rules.sheets.arms import UNNAMED_WEAPON, Beam, Weapon, WeaponDamage
from ...rules.sheets.gear import item_named
from ...rules.sheets.skills import Approach
from ..attacks.blocks import (
    SPENDS_RANKED,
    effects_of,
    folded_working,
    picks_left,
    picks_named,
    ranking_blocks,
    roll_to_hit,
    spend_preview,
)
from ..attacks.inputs import PickInputs
from ..checks.blocks import passed, plain_check
from ..checks.inputs import ModifierInputs, Rolling
from ..sheets.blocks import wear_on
from .cards import said


class Aim(NamedTuple):
    """A target, with the `body` that it names. The players hear of no attack upon a member who is hidden."""

    at: Target
    body: Participant | Ride

    @property
    def id(self) -> str:
        return self.at.id


def _aim(scene: Encounter, target: Target) -> Aim:
    return Aim(target, scene.body_at(target))


def _targets(scene: Encounter, who: Participant) -> dict[Aim, str]:
    return {_aim(scene, target): scene.name_of(target) for target in attacks.targets_for(scene, who.id)}


def _could_spread_to_dear(scene: Encounter, who: Participant, target: Aim | None, rounds: int, beam: bool) -> bool:
    dear = [each.id for each in attacks.held_dear(scene, who)]
    return bool(dear and target and target.at.who not in dear and (rounds > 1 or beam))


@action("Attack", in_turn=True)
def start_attack(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    weapon: str,
    target: Annotated[Aim, Field("Target", choices=_targets)],
    approach: Rolling,
    damage: WeaponDamage = 20,
    rounds: Annotated[int, Field("Rounds fired", min=1, max=MOST_ROUNDS, fold="Fire a burst")] = 1,
    beam: Beam = False,
    unsparing: Annotated[
        bool, Field("It may spread to someone despite Attachment", when=_could_spread_to_dear)
    ] = False,
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    at, dear = target.at, attacks.held_dear(scene, who)
    scene.require_open_to_hostility(who, scene.who(at.who), field="target")
    hostile_to = dear[0] if unsparing and dear else scene.who(at.who)
    spared = () if hostile_to in dear else tuple(each.id for each in dear)
    attempt = who.check(approach, typed.modifiers, hostile_to.name)
    deed = f"{who.name} attacks {scene.name_of(at)}"

    @cache
    def outcome(successes: int) -> tuple[Encounter, str]:
        """The scene, and what the table hears."""
        strike = Strike(who.id, at, successes, damage, rounds, beam, spared=spared)
        after, heard = attacks.fired(scene, strike, at), f"{deed}: {passed(successes, 'Miss').text}."
        # A player makes their own picks. The table hears nothing of an unseen attack, but must hear of its hit.
        if by_player or who.unseen or not successes:
            return after, heard
        after, log, aloud = _reported(*attacks.landed(after, strike, at), who.id, at)
        return after.told(log), f"{heard} {aloud}"

    defences = None if scene.body_at(at).masked else scene.defences_of(at)
    return roll_to_hit(attempt, Shot(damage, rounds), defences, who).then(
        deed + (f" with {weapon}" if weapon not in ("", UNNAMED_WEAPON) else ""),
        lambda successes: outcome(successes)[0],
        aloud=None if by_player else lambda successes: outcome(successes)[1],
    )


def _reported(scene: Encounter, hit: Hit, attacker: int, target: Target, item: str = "") -> tuple[Encounter, str, str]:
    """The scene with this as its last hit, the game master's line, and the players'."""
    name, body = scene.name_of(target), scene.body_at(target)
    log = f"{name}: {effects_of(hit)}."
    aloud = f"{name} is hit, and takes {'damage' if hit.damage_taken else 'no damage'} ({picks_named(hit.picks)})."
    if hit.gear_damage:
        gear = item_named(body.sheet.gear, item)
        log += f" {gear.name}: {wear_on(gear)}."
    scene = replace(scene, last_hit=LastHit(body.id, log))
    if hit.location_chooser in (Chooser.ATTACKER, Chooser.DEFENDER):
        chooser = attacker if hit.location_chooser is Chooser.ATTACKER else target.who
        log += f" {scene.who(chooser).name} picks the hit location."
        aloud += f" The {hit.location_chooser.label.lower()} picks the hit location."
    return scene, log, aloud


def attack_forms(scene: Encounter, who: Participant, *, disabled: bool, by_player: bool) -> list[Form]:
    """One for each weapon to hand, which asks only what its sheet leaves open, and one that asks for everything."""
    targets = attacks.targets_for(scene, who.id)
    likely = attacks.likely_target(scene, who, targets)
    aim = {"target": _aim(scene, likely)} if likely else {}

    def form(label: str, weapon: Weapon) -> Form:
        approach = who.sheet.approach_for(weapon)
        inputs = {**aim, "approach": approach, "rounds": weapon.rounds}
        args = {"who": who, "by_player": by_player, "weapon": weapon.name, **(aim if len(targets) == 1 else {})}
        if weapon.name:
            args |= {"damage": weapon.damage, "beam": weapon.beam}
            args |= {"rounds": 1} if weapon.rounds == 1 else {}
            args |= {"approach": approach} if approach.skill else {}
        return Form(label, start_attack, args, inputs=inputs, disabled=disabled)

    forms = [form(each.name, each) for each in who.weapons]
    return [*forms, form("Other attack" if forms else "Attack", Weapon())]


_UNLISTED = "(unlisted)"
Unlisted = Annotated[str, Field("Its name", min=1, max=LONGEST_NAME, when=lambda item: item == _UNLISTED)]
WearStress = Annotated[Stress, Field("Wear Down's stress", when=lambda target, wear_down: wear_down and not target.arc)]


def _is_blind(scene: Encounter, strike: Strike, target: Target) -> bool:
    return strike.masked or scene.body_at(target).masked


@action("Spend")
def take_spend(
    scene: Encounter, cue: Cue, target: Target, last: bool, picks: Picks, wear: Stress, item: str
) -> Outcome[Encounter]:
    """The attack ends with the `last` target in sight, or its staying open would give away one who is hidden."""
    before, strike = attacks.reopened(scene)
    after, hit = attacks.spent(before, strike, target, picks, wear, item)
    after, log, aloud = _reported(replace(after, strike=None) if last else after, hit, strike.who, target, item)
    return Outcome(after, log, folded_working(hit), aloud=aloud if before is scene else f"Instead, {aloud}")


def _working(scene: Encounter, target: Target, chosen: PickInputs) -> list[Block | None]:
    scene, strike = attacks.reopened(scene)
    picks = chosen.picks(strike.successes)
    require_legal(picks, strike.successes, strike.shot)
    if _is_blind(scene, strike, target):
        return [Headline(picks_left(picks, strike.successes), picks_named(picks))]
    return spend_preview(Hit(strike.shot, scene.defences_of(target), picks), strike.successes)


def _items(scene: Encounter, target: Target) -> dict[str, str]:
    listed_items = attacks.items_at(scene, target)
    return {**{name: name for name in listed_items}, _UNLISTED: "Something else" if listed_items else "Name an item"}


@action("Spend", preview=_working)
def choose_picks(
    scene: Encounter,
    cue: Cue,
    target: Target,
    last: bool,
    chosen: PickInputs = PickInputs(),
    item: Annotated[str, Field("Gear to damage", choices=_items, when=lambda damage_gear: damage_gear)] = "",
    unlisted: Unlisted = "Gear",
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    picks, item = chosen.picks(attacks.reopened(scene)[1].successes), unlisted if item == _UNLISTED else item
    return cast(Outcome[Encounter], take_spend(scene, cue, target, last, picks, wear, item))


@action("Spend", preview=_working)
def damage_gear(
    scene: Encounter,
    cue: Cue,
    target: Target,
    last: bool,
    item: Annotated[str, Field("Gear to damage", choices=_items)],
    unlisted: Unlisted = "Gear",
    chosen: PickInputs = PickInputs(),
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    return cast(Outcome[Encounter], choose_picks(scene, cue, target, last, chosen, item, unlisted, wear))


@action("Dodge")
def lose_success(scene: Encounter, cue: Cue, target: Target) -> Outcome[Encounter]:
    scene, strike = attacks.reopened(scene)
    rest = attacks.dodged(scene, strike, target)
    left = f"{rest.successes} left" if rest and rest.target else f"{scene.name_of(target)} is missed"
    return said(replace(scene, strike=rest), f"A dodge or cover takes a success: {left}.")


def _ways_to_dodge(who: Participant, target: Target) -> list[Approach]:
    """A skill that goes with Agi may be for piloting, so on foot the attributes alone come first."""
    return sorted(who.sheet.approaches(DODGING_ATTRIBUTES), key=lambda each: bool(each.skill) != bool(target.arc))


@action("Dodge")
def dodge(
    scene: Encounter,
    cue: Cue,
    who: Participant,
    target: Target,
    approach: Annotated[Approach, Field("Rolling", choices=_ways_to_dodge)],
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    """Each success takes one from the attack. This roll is ours."""
    scene, strike = attacks.reopened(scene)

    def read(successes: int) -> Verdict:
        left = max(0, strike.successes - successes)
        return Verdict(f"The attack keeps {counted(left, 'success')}" if left else "The attack misses", not left)

    check = plain_check(who.check(approach, typed.modifiers), who, "to dodge it all", read)
    return check.then(f"{who.name} dodges", lambda successes: attacks.dodge_rolled(scene, strike, target, successes))


def _dodge_form(scene: Encounter, strike: Strike, target: Target) -> Form:
    who = scene.who(target.who)
    args = {"cue": (strike, scene.who(strike.who), scene.body_at(target)), "who": who, "target": target}
    return Form("Dodge", dodge, args, detail="Roll, for 1 action (ours)", disabled=not attacks.may_dodge(strike, who))


def targets_row(scene: Encounter, strike: Strike, target: Target) -> Buttons:
    """What a player can do about an attack on their character or their vehicle."""
    title = f"{scene.who(strike.who).name} has {counted(strike.successes, 'success')} against {scene.name_of(target)}"
    return Buttons(_dodge_form(scene, strike, target), title=title)


@action("Split the beam")
def split_beam(scene: Encounter, cue: Cue, targets: int) -> Outcome[Encounter]:
    # The count could take in targets who are hidden, so it is not said aloud.
    scene, strike = attacks.reopened(scene)
    after = replace(scene, strike=replace(strike, beam_targets=targets))
    return Outcome(after, f"The beam is aimed at {counted(targets, 'target')}.", aloud="", recap=False)


@action("Next target")
def next_target(scene: Encounter, cue: Cue, target: Target | None) -> Outcome[Encounter]:
    if target is None:
        return said(replace(scene, strike=None), "The attack ends.")
    scene, strike = attacks.reopened(scene)
    return said(replace(scene, strike=attacks.aimed(strike, target)), f"The attack moves to {scene.name_of(target)}.")


def onward_buttons(scene: Encounter) -> dict[Target, Button]:
    """One for each target that an attack can go on to, while it is between targets."""
    strike = scene.strike
    if not strike or strike.target:
        return {}
    cue = strike, scene.who(strike.who)
    return {
        each: Button(scene.name_of(each), next_target, {"cue": (*cue, scene.body_at(each)), "target": each})
        for each in attacks.targets_left(scene, strike)
    }


def strike_panel(scene: Encounter, strike: Strike, onward: dict[Target, Button], *, by_player: bool = False) -> Panel:
    """The game master alone can take a success away with no roll."""
    cue = strike, scene.who(strike.who)
    if strike.target is None:
        title = "The beam's next target" if strike.beam_targets > 1 else f"{strike.successes} to spare: hit another?"
        return Panel(
            title,
            Buttons(*onward.values(), Button("End the attack", next_target, {"cue": cue, "target": None})),
            tone="warn",
        )

    target, body, (scene, _) = strike.target, scene.body_at(strike.target), attacks.reopened(scene)
    # The players see a hit land even when they cannot see who made it.
    aim: dict[str, object] = {"cue": (strike, body), "target": target, "last": attacks.beam_reach(scene, strike) < 2}

    def button(label: str, picks: Picks, detail: str = "") -> Button:
        return Button(label, take_spend, {**aim, "picks": picks, "wear": Stress.PHYSICAL, "item": ""}, detail=detail)

    if _is_blind(scene, strike, target):
        plain = [button(picks_named(picks), picks) for picks in attacks.blind_spends(strike)]
        spends: list[Block] = [Buttons(*plain)] if plain else []
    else:
        spends = ranking_blocks(attacks.best_spends(scene, strike, target, SPENDS_RANKED), strike.successes, button)
    dodging = {"cue": (*cue, body), "target": target}
    title = f"Spend {counted(strike.successes, 'success')} on {scene.name_of(target)}"
    return Panel(
        "Change the picks, or dodge" if strike.landed else title,
        _beam_buttons(scene, strike),
        *spends,
        Buttons(
            Form("Other picks", choose_picks, aim, inputs={"target_hit": 1}) if spends else None,
            _gear_form(strike, aim) if spends else None,
            None if by_player else _dodge_form(scene, strike, target),
            None if by_player else Button("Dodge or cover", lose_success, dodging, detail="Takes 1 success (ours)"),
        ),
        tone="warn",
        folded=bool(strike.landed),
    )


def _gear_form(strike: Strike, aim: dict[str, object]) -> Form | None:
    """It opens on as much Damage Gear as the successes buy. With only one success, Lower Damage has to pay."""
    lowering = int(strike.successes == 1)
    if lowering + strike.shot.splits > MOST_PICKS:
        return None
    times = min(MOST_PICKS, strike.successes - 1 + lowering)
    inputs = {"target_hit": 1, "damage_gear": times, "lower_damage": lowering}
    return Form("Damage gear", damage_gear, aim, inputs=inputs)


def _beam_buttons(scene: Encounter, strike: Strike) -> Buttons | None:
    most = min(MOST_BEAM_TARGETS, attacks.beam_reach(scene, strike))
    if not strike.beam or strike.struck or most < 2:
        return None
    buttons = (
        Button(
            counted(count, "target"), split_beam, {"cue": (strike,), "targets": count}, on=count == strike.beam_targets
        )
        for count in range(1, most + 1)
    )
    return Buttons(*buttons, title="Split the beam")
