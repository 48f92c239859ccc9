# yaml-language-server: $schema=../rules.schema.json
title: Lantern Deep

calculators:
  haul:
    title: Hauling ore
    inputs:
      sacks: {min: 1, max: 40, default: 7}
      bearers: {min: 1, max: 8, default: 3}
      ground: {choices: {Level: 2, Steep: 3, Flooded: 5}}
    steps:
      trips: ceil(sacks / bearers)
      hours: trips * ground
    answer: "{hours} hours"
  force:
    title: Force a door
    sheet: delver
    inputs:
      might: {min: -2, max: 3, default: 1}
    roll: 2d6 + might
    outcomes:
      10+: It opens
      7-9: It opens loudly
      6-: It holds

sheets:
  delver:
    fields:
      trade: {type: text}
      might: {min: -2, max: 3, default: 1}
      wits: {min: -2, max: 3, default: 0}
      health: {min: 1, max: 30, default: 8, current: true}
      dread: {track: 6}
      gear:
        items:
          damage: {type: dice}
          wear: {track: 3}
    steps:
      armour: 11 + wits
    actions:
      test:
        buttons: [might, wits]
        roll: 2d6 + score
        outcomes:
          7+: {text: You manage it, good: true}
          6-: {text: It goes wrong, effects: dread += 1}
      rest:
        effects: [health += d6, dread -= 1]
    new:
      name: [[Names]]
      trade: "{past}"
      past: [[Trades]]
      might: d4 - 2
      wits: d4 - 2
      health: 6 + d4
      gear: [{name: Pick, damage: d6}, "{past.tool}"]
    example:
      name: Wren
      trade: Lamplighter
      gear: [{name: Pick, damage: d6}, Tinderbox]

encounters:
  fight:
    party: delver
    foes: monsters
    players_see: names
    initiative: d6
    health: health
    conditions: {Dazed: 2}
    example: 2 Blind hounds
    actions:
      strike:
        by: party
        target: foe
        inputs:
          weapon: {choices: "where(gear, damage)"}
        roll: d20 + might - if(has(actor, "Dazed"), 4, 0)
        outcomes:
          roll >= target.armour: {text: A hit, good: true, effects: {damage: weapon.damage}}
          otherwise: A miss
      maul:
        by: foes
        target: foe
        roll: d20 + floor(level)
        outcomes:
          roll >= target.armour + 5: {text: A heavy blow, good: true, effects: [damage: damage, condition: Dazed]}
          roll >= target.armour: {text: A hit, good: true, effects: {damage: damage}}
          otherwise: A miss
