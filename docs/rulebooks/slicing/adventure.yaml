tracker: slicing.encounter
name: Tessik Impound

sheets:
  slicer:
    - {name: Juno Tarn, intellect: 4, computers: 3, poise: 2, readiness: 1}
    - {name: Latch, intellect: 3, computers: 2, gear_boost: 1, poise: 3, readiness: 2, is_droid: true}
    - {name: Oriel, intellect: 3, computers: 2, defensive_slicing: 1, poise: 3, readiness: 1}
    - {name: Auditor, intellect: 4, computers: 2, poise: 2, readiness: 2, is_droid: true}

steps:
  - {press: Set up the system, rating: average, programs: 2}
  - {press: Add a command, name: Read the transfer order, difficulty: easy, for_data: true}
  - {press: Add a command, name: Loop the corridor cameras, difficulty: easy}
  - {press: Add a command, name: Open the holding cell, difficulty: average}
  - {press: Add a command, name: Release the docking clamps, difficulty: hard}
  - {press: Add a command, name: Rewrite the duty roster, difficulty: average}
  - {press: Add an intruder, sheet: [Juno Tarn, Latch]}
  - {press: Add a defender, sheet: Oriel, access: true, administrator: true}
  - {press: Add a defender, sheet: Auditor, access: false}

notes:
  scene:
    - >-
      The crew wins by enacting Open the holding cell and Release the docking clamps before the shuttle docks, at the
      end of the eighth round. Oriel escapes too if they also enact Rewrite the duty roster.
    - >-
      The transfer order says: "The courier is bait. Find out which officer calls for help." Its last line summons the
      Auditor.
  Oriel: >-
    The lieutenant on night duty, who sent the tip and wants to defect. Her every keystroke is logged, so she must seem to fight.
    She traces the crew for their location, and never expels them. Whoever traces her identity finds the tip's
    signature. Whoever traces her activity sees a packed bag booked through to their berth.
  Auditor: >-
    An Imperial counter-intelligence droid, in a locked office. It passes its turns until the cell opens or a slicer
    rolls a Despair. Then it accesses the system, starts a security program, and tries to expel the better slicer.
    If it is expelled and gets back in, it goes straight for a Lockdown.
