"""Every key of a rules file, with what it is for. Reading a file and writing its schema both go by these."""

BOOK = {
    "title": "The name of the book.",
    "calculators": "Forms that work something out or roll it, each under its permanent id.",
    "sheets": "Characters and other records that readers keep, each under its permanent id.",
    "encounters": "Fights, each under its permanent id.",
    "tables": "Tables for formulas to look things up in.",
    "rulings": "Questions that each table settles for itself.",
}
_TITLED = {"title": "What readers see it called.", "summary": "A sentence to show beneath the title."}
_PROCEDURE = {
    "inputs": "What the reader is asked.",
    "refuse": "Conditions on the inputs, each with the message that refuses them.",
    "steps": "Named formulas. Each is a line of the working.",
    "roll": "The dice and what is added to them. Other formulas call it roll.",
    "outcomes": "What comes of it, under bands such as 7-9, conditions such as roll <= STR, or otherwise.",
    "answer": "The words of the answer, with formulas in braces.",
}
CALCULATOR = {**_TITLED, **_PROCEDURE, "sheet": "A sheet that can fill in the inputs that share its names."}
STEP = {
    "formula": "How it is worked out.",
    "label": "What readers see it called.",
    "rule": "The id of the heading that explains it.",
    "group": "On a sheet, the heading that it goes under.",
    "hidden": "Whether to leave it out of sight.",
}
OUTCOME = {
    "text": "What readers are told, with formulas in braces.",
    "good": "Whether it counts as a success.",
    "effects": "In an action, what it changes.",
}
_FIELD = {
    "label": "What readers see it called.",
    "help": "A hint under its control.",
    "group": "The heading that it goes under.",
    "default": "What it starts as.",
    "min": "The lowest that a number can be.",
    "max": "The highest that a number can be.",
    "choices": "A list of words, words with their values, or the name of a table or a collection.",
    "type": "number, switch, text, notes or dice, if the other keys do not show which.",
}
INPUT = {
    **_FIELD,
    "when": "A condition on earlier inputs. The input is hidden unless it holds.",
    "from": "A formula that fills it in from the calculator's sheet.",
}
FIELD = {
    **_FIELD,
    "current": "Whether the number is a maximum, with a current value beside it.",
    "maximum": "A formula for the maximum, which then has a current value beside it.",
    "track": "How many boxes there are to tick.",
    "clock": "How many segments there are to fill.",
    "items": "The fields of each item in a list. Every item also has a name.",
    "from": "For a list, the table or collection that its items can be picked from.",
    "was": "Its earlier name or names, so that saved sheets keep their values.",
}
SHEET = {
    **_TITLED,
    "fields": "What the reader fills in.",
    "steps": "Values that are worked out from the fields.",
    "actions": "Buttons that roll or change something.",
    "new": "How to roll up a new one: a formula or a text for each field, and any steps that those need.",
    "example": "The fields of the one that readers see first.",
}
SHEET_ACTION = {
    **_TITLED,
    **_PROCEDURE,
    "when": "A condition. The button is off unless it holds.",
    "buttons": "Fields or steps that each get this button. Formulas call the one that was pressed score.",
    "effects": "What it changes, such as hp += d6.",
}
ACTION = {
    **SHEET_ACTION,
    "by": "Who can do it: party, foes or anyone.",
    "target": "Whom it is done to: foe, ally or anyone.",
    "ends_turn": "Whether the turn then passes. It does unless this is false.",
}
ENCOUNTER = {
    **_TITLED,
    "party": "The sheet that the party comes from.",
    "foes": "The collection that foes come from.",
    "foe": "For each name that an entry lacks, a formula that works it out from the entry's own fields.",
    "health": "The field that damage comes off, or several in the order that damage passes through them.",
    "armour": "A formula for what is taken off all damage.",
    "wounded": "For a field of health, the action that is asked of whoever loses some of it.",
    "out": "The condition under which someone is out. Otherwise it is when their last field of health is empty.",
    "initiative": "A formula. The highest goes first.",
    "turns": "each, sides or none.",
    "reroll": "Whether initiative is rolled again for each round.",
    "conditions": "Their names, or each name with the rounds that it lasts.",
    "lasts": "The fields whose changes reach the sheet. Otherwise all do.",
    "players_see": "What players see of a foe until the game master says otherwise: nothing, names or numbers.",
    "actions": "What fighters can do.",
    "example": "The foes in the fight that readers see first, such as 2 Wolf.",
}
_IF = {"if": "A condition. The effect happens only if it holds."}
_TO = {"to": "actor or target. Otherwise it is the target, if the action has one.", **_IF}
SHEET_EFFECTS = {
    "change": {"change": "A change to a field, such as hp -= 2.", **_IF},
    "add": {"add": "The name of an item to add.", "to": "The list.", "with": "The item's fields.", **_IF},
    "remove": {"remove": "An item that was picked, or the name of one.", "from": "The list, for a name.", **_IF},
}
EFFECTS = {
    **SHEET_EFFECTS,
    "damage": {
        "damage": "How much damage.",
        "first": "The field that it comes off, in place of the first field of health.",
        "armour": "What is taken off it, in place of the usual armour.",
        **_TO,
    },
    "heal": {"heal": "How much is healed.", "first": "The field that is healed.", **_TO},
    "condition": {
        "condition": "The name of a condition to give.",
        "rounds": "How many rounds it lasts, counting this one.",
        "until": "actor or target, if it ends when their next turn begins.",
        **_TO,
    },
    "clear": {"clear": "The name of a condition to end.", **_TO},
    "ask": {"ask": "An action that they must roll now.", "with": "Numbers for that action's inputs.", **_TO},
}
RULING = {"question": "What the table must settle.", "readings": "Each answer under its id, the default first."}
READING = {
    "label": "The answer in a few words.",
    "why": "A sentence in its favour.",
    "as_written": "Whether it follows the source's plain words.",
}
