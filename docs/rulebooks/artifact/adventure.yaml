tracker: artifact.scene
name: The Dry Stair

sheets:
  character:
    - name: Teva
      reflex: 5
      agility: 4
      dexterity: 4
      charisma: 7
      intuition: 6
      iq: 5
      psyche: 5
      armor_rating: 4
      armor_hp: 20
      steps:
        - {press: Add a skill, name: Persuade, values: "2, 2, 1, 1", attributes: charisma}
        - {press: Add a skill, name: Shooting, values: "1, 1, 0, 0", attributes: dexterity}
        - {press: Add a weapon, name: Pistol, damage: 15, skill: Shooting}
        - {press: Add a relationship, person: Marr, condition: attachment}
    - name: Orrin
      constitution: 6
      strength: 6
      reflex: 4
      dexterity: 6
      charisma: 4
      intuition: 4
      psyche: 4
      armor_rating: 8
      armor_hp: 30
      steps:
        - {press: Add a skill, name: Gunnery, values: "3, 2, 1, 1", attributes: dexterity}
        - {press: Add a skill, name: Threaten, values: "2, 1, 1, 0", attributes: charisma}
        - {press: Add a weapon, name: Rifle, damage: 20, skill: Gunnery}
        - {press: Add a relationship, person: Hask, condition: coercion}
    - name: Marr
      dexterity: 5
      iq: 6
      psyche: 5
      steps:
        - {press: Add a skill, name: Argue, values: "1, 1, 1, 0", attributes: iq}
        - {press: Add gear, name: Governor, hit_points: 15}
    - name: Dov
      reflex: 5
      psyche: 2
      iq: 2
      steps:
        - {press: Add a weapon, name: Bolt gun, damage: 15}
    - name: Hask
      charisma: 6
      iq: 4
      steps:
        - {press: Add a skill, name: Wheedle, values: "2, 1, 1, 0", attributes: charisma}
    - name: Sable
      dexterity: 5
      iq: 5
      psyche: 6
      armor_rating: 8
      armor_hp: 20
      steps:
        - {press: Add a skill, name: Gunnery, values: "2, 1, 1, 0", attributes: dexterity}
  vehicle:
    - name: Mule
      generators: 2
      arcs: Front, Left, Right, Rear
      shield: 30
      armor_rating: 15
      armor_hp: 80
      steps:
        - {press: Add a weapon, name: Rock drill, damage: 70, skill: Gunnery}
    - name: Shrike
      shield: 25
      armor_rating: 10
      armor_hp: 60
      steps:
        - {press: Add a weapon, name: Turret, damage: 60, beam: true, skill: Gunnery}
        - {press: Add gear, name: Turret, hit_points: 40}

steps:
  - {press: Add from a sheet, character: [Teva, Orrin]}
  - {press: Add an opponent's sheet, character: [Marr, Dov]}
  - {press: Add an opponent's sheet, character: [Hask, Sable], unseen: true}
  - {press: Add a vehicle, who: Orrin, vehicle: Mule}
  - {press: Add a vehicle, who: Sable, vehicle: Shrike}

notes:
  scene: >-
    Hask and Sable come into sight when Marr has told her story, or when anyone fires. The party wins once Marr accepts
    Attachment or Coercion from one of them, and Sable has left.
  Marr: >-
    A pump mechanic, who has not slept. She rejects Coercion for as long as anyone points a weapon at Dov. Once she
    accepts Attachment or Coercion, she tells what she saw and offers to ride home with the governor.
  Dov: >-
    Her young brother, on the gantry. He fires at the first person who raises their voice to her, unless he has been
    made Passive. He ran Hask's errands, and has been too ashamed to say so.
  Hask: >-
    The quartermaster. He presses Conformity on the party, since the whole town wants its thief, and then tries a
    bribe. If he accepts Coercion, he confesses in front of Sable that the governor was never his to sell.
  Sable: >-
    The buyer, who has paid and means to collect. She shoots at the Mule, and never at whoever holds the governor. She
    leaves if her turret breaks, if the Shrike's armor is used up, or if Hask confesses. Then she takes him with her.
