"""The JSON Schema of a rules file, with which an editor completes its keys."""

import json
from collections.abc import Mapping
from typing import Any

from rules_core.declared import keys

SCHEMA = "rules.schema.json"
_WORDS: dict[str, Any] = {"type": ["string", "number", "boolean"]}
_ANY: dict[str, Any] = {}
_WORDS_OR_LIST: dict[str, Any] = {"type": ["string", "number", "boolean", "array"]}


def _record(known: Mapping[str, str], **shapes: Mapping[str, Any]) -> dict[str, Any]:
    """A key whose shape is not given takes words, or the name of a table, which YAML reads as a list."""
    properties = {key: {"description": about, **shapes.get(key, _WORDS_OR_LIST)} for key, about in known.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _each(shape: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": shape}


def _or_words(shape: Mapping[str, Any]) -> dict[str, Any]:
    return {"anyOf": [{"type": ["string", "number", "boolean", "array", "null"]}, shape]}


def _one_of(*names: str) -> dict[str, Any]:
    return {"enum": list(names)}


def _procedure(effects: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
    effect = {"anyOf": [_WORDS, *(_record(each, **{"with": _each(_ANY)}) for each in effects.values())]}
    listed = {"anyOf": [effect, {"type": "array", "items": effect}]}
    return {
        "inputs": _each(_or_words(_record(keys.INPUT, **_OF_FIELDS))),
        "refuse": _each(_WORDS),
        "steps": _STEPS,
        "roll": _or_words(_record(keys.STEP)),
        "outcomes": _each(_or_words(_record(keys.OUTCOME, effects=listed))),
        "effects": listed,
    }


_STEPS = _each(_or_words(_record(keys.STEP)))
_OF_FIELDS = {"choices": _ANY, "type": _one_of("number", "switch", "text", "notes", "dice")}
_FIELDS = {"$ref": "#/definitions/fields"}


def schema_text() -> str:
    sheet_action = _record(keys.SHEET_ACTION, **_procedure(keys.SHEET_EFFECTS))
    aims = {"by": _one_of("party", "foes", "anyone"), "target": _one_of("foe", "ally", "anyone")}
    encounter = _record(
        keys.ENCOUNTER,
        foe=_each(_WORDS),
        wounded=_each(_WORDS),
        conditions=_ANY,
        turns=_one_of("each", "sides", "none"),
        players_see=_one_of("nothing", "names", "numbers"),
        actions=_each(_record(keys.ACTION, **_procedure(keys.EFFECTS), **aims)),
    )
    sheet = _record(
        keys.SHEET, fields=_FIELDS, steps=_STEPS, actions=_each(sheet_action), new=_each(_ANY), example=_each(_ANY)
    )
    book = _record(
        keys.BOOK,
        calculators=_each(_record(keys.CALCULATOR, **_procedure({}))),
        sheets=_each(sheet),
        encounters=_each(encounter),
        tables=_each({"type": ["object", "array"]}),
        rulings=_each(_record(keys.RULING, readings=_each(_or_words(_record(keys.READING))))),
    )
    fields = _each(_or_words(_record(keys.FIELD, items=_or_words(_FIELDS), **_OF_FIELDS)))
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Live Rulebook rules file"}
    return json.dumps({**head, **book, "definitions": {"fields": fields}}, indent=1) + "\n"
