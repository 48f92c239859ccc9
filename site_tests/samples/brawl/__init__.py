"""Three ways in which an author may keep a wound, none of which overrides `updated`."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import (
    Actor,
    Book,
    Button,
    Buttons,
    Choice,
    Facts,
    Field,
    Form,
    Headline,
    Outcome,
    Result,
    Scene,
    action,
    removal,
    sheet,
    tracker,
    turn_order,
)

book = Book("Brawl")
Name = Annotated[str, Field("Name", min=1)]
Wounds = Annotated[int, Field("Wounds", min=0, max=99)]


class Mood(Choice):
    HUNGRY = "Peckish"


@dataclass(frozen=True)
class Kit:
    moods: tuple[Mood, ...] = (Mood.HUNGRY,)


@dataclass(frozen=True)
class Hero:
    name: Name = "Bob"
    wounds: Wounds = 0
    luck: Annotated[int, Field("Luck", min=-3, max=3)] = 0


@sheet("Hero", example=Hero())
def hero(who: Hero):
    return Result(Headline(f"{who.wounds} wounds"))


@dataclass(frozen=True)
class OnTheCopy(Actor):
    name: Name
    sheet: Hero


@dataclass(frozen=True)
class Mirrored(OnTheCopy):
    hurt: Wounds = 0

    def session_ended(self):
        return replace(self, sheet=replace(self.sheet, wounds=self.hurt))


@dataclass(frozen=True)
class Added(OnTheCopy):
    hurt: Wounds = 0

    def session_ended(self):
        return replace(self, sheet=replace(self.sheet, wounds=self.sheet.wounds + self.hurt), hurt=0)


@dataclass(frozen=True)
class Brawl(Scene[OnTheCopy]):
    plain: tuple[OnTheCopy, ...] = ()
    mirrored: tuple[Mirrored, ...] = ()
    added: tuple[Added, ...] = ()
    trap: Annotated[str, Field("Trap")] = ""
    kit: Kit = Kit()


@action("Add")
def enter(scene: Brawl, kind: str, who: Annotated[Hero, Field("Hero")]):
    newcomer = (
        Mirrored(who.name, who, who.wounds)
        if kind == "Mirrored"
        else (Added if kind == "Added" else OnTheCopy)(who.name, who)
    )
    return Outcome(scene.join(newcomer), f"{who.name} joins.")


@action("Slay")
def slay(scene: Brawl, foe: Annotated[OnTheCopy, Field("Foe", choices=lambda scene: scene.everyone)]):
    return Outcome(
        scene.update(foe, sheet=replace(foe.sheet, wounds=9)).leave(foe), f"{foe.name} falls to {scene.trap}."
    )


@action("Shout")
def shout(scene: Brawl, who: OnTheCopy):
    return Outcome(scene.update(who, sheet=replace(who.sheet, luck=who.sheet.luck - 1)), "A shout.")


@action("Tidy")
def tidy(scene: Brawl):
    return Outcome(replace(scene, trap=scene.trap + "."), "Tidied.", recap=False)


@tracker("Brawl", example=Brawl())
def brawl(scene: Brawl):
    return Result(
        Headline(scene.actor.name if scene.acting else f"Beware of {scene.trap}"),
        Facts({each.name: each.session_ended().sheet.wounds for each in scene.everyone}),
        Buttons(*(Form(kind, enter, {"kind": kind}) for kind in ("Plain", "Mirrored", "Added")), Button("Tidy", tidy)),
        Buttons(*(Button(f"{each.name} shouts", shout, {"who": each}) for each in scene.everyone)),
        Buttons(*(Button(f"Keep {each.name}", sheet=replace(each.sheet, luck=3)) for each in scene.everyone)),
        Buttons(
            Form("Slay", slay) if scene.everyone else None, *(removal(each, scene.kit) for each in scene.kit.moods)
        ),
        turn_order(scene),
    )
