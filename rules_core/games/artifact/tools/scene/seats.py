"""A scene as the players see it. Every block is built from what they know, and never from the true scene."""

from rules_core import Block, Button, Buttons, Facts, Form, Known, Note, Panel, Seat, Spotlight, signed

from ...data import Attribute
from ...rules.scene.encounter import Encounter, Target
from ...rules.scene.members import Participant, Ride
from ...rules.scene.secrets import known_to
from ..sheets.blocks import gear_table, relationships_of, weapons_table
from .attacks import choose_picks, damage_gear, dodge, onward_buttons, start_attack, strike_panel, targets_row
from .cards import card, damaged_gear, turn_headline
from .cast import AS_A_PLAYER, add_character
from .exchanges import players_offer_panel, resist, start_exchange
from .moves import free_moves, make_check, moves_of, repairs
from .picture import picture

# Each of these leaves out of its preview whatever rests on a masked number.
_WITH_ODDS = (make_check, start_exchange, resist, start_attack, choose_picks, damage_gear, dodge)


def seat_view(state: Encounter, seat: Seat) -> Known:
    scene, unpiloted = known_to(state, seat)
    party = [each for each in scene.actors if each.player]
    me = next(filter(seat.plays, party), None)
    cast = sorted(scene.actors, key=lambda each: (each is not me, not each.player))
    onward = onward_buttons(scene) if me and scene.strike and scene.strike.who == me.id else {}

    def in_full(actor: Participant) -> bool:
        return actor is me or not actor.player

    return Known(
        scene,
        turn_headline(scene),
        *picture(
            scene,
            onward,
            acting=me.id if me else None,
            unpiloted=unpiloted,
            in_full=in_full,
            counts_actions=lambda each: each.player,
        ),
        Spotlight(*_choices(scene, me, onward)) if me else None,
        Note(f"Last hit. {scene.last_hit.effects}") if scene.last_hit else None,
        # An opponent's count of actions would give away a vehicle that is hidden.
        *(
            card(body, *_details(body, in_full=in_full(each)), pilot=each, with_actions=each.player)
            for each in cast
            for body in each.bodies
        ),
        *(card(each, *_details(each, in_full=True)) for each in unpiloted),
        party=party,
        odds=_WITH_ODDS,
        joining=Form("Join", add_character, AS_A_PLAYER),
    )


def _choices(scene: Encounter, me: Participant, onward: dict[Target, Button]) -> list[Block | None]:
    offer, strike = scene.offer, scene.strike
    target = strike.target if strike else None
    dodging = targets_row(scene, strike, target) if strike and target and target.who == me.id else None
    if not scene.pending:
        moves = moves_of(scene, me, by_player=True)
        return [dodging, moves.usual, moves.shields, repairs(*me.bodies, by=me), moves.rare]
    return [
        dodging,
        players_offer_panel(scene, offer, me) if offer and me.id in offer.people else None,
        strike_panel(scene, strike, onward, by_player=True) if strike and strike.who == me.id else None,
        Buttons(*free_moves(me, by_player=True), title=me.name),
    ]


def _details(owner: Participant | Ride, *, in_full: bool) -> list[Block | None]:
    if owner.masked:
        return []
    damaged = damaged_gear(owner)
    return [Facts(damaged, title="Damaged gear") if damaged else None, _sheet(owner) if in_full else None]


def _sheet(owner: Participant | Ride) -> Panel:
    title, kit = f"{owner.name}'s sheet", (weapons_table(owner.sheet), gear_table(owner.sheet.gear))
    if isinstance(owner, Ride):
        return Panel(title, Facts({"Single shield HP": owner.sheet.shield}), *kit, folded=True)
    sheet = owner.sheet
    skills = {each.name: " ".join(map(signed, each.values)) for each in sheet.skills}
    return Panel(
        title,
        Facts({**{each.label: sheet.score(each) for each in Attribute}, "Actions a turn": sheet.actions}),
        Facts(skills, title="Skills") if skills else None,
        *kit,
        relationships_of(sheet, "Relationships"),
        folded=True,
    )
