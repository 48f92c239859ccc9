- name: Blind hound
  level: 1
  haunts: [Galleries, Shafts]
  health: 5
  armour: 11
  damage: d6
  text: It hunts by the sound of a pick, and never lets go.

- name: Lamp moth
  level: 1/4
  haunts: [Galleries]
  health: 1
  armour: 14
  damage: 1
  text: A cloud of 2d6 moths puts out **one lamp** each round.

- name: Ore wight
  level: 3
  haunts: [Shafts, Flooded levels]
  health: 16
  armour: 15
  damage: d8 + 2
  text: A dead miner who is often led by a [[Blind hound]].
