tracker: matrix.run
name: A Heart in Arrears

sheets:
  decker:
    - name: Sparrow
      computer: 6
      quickness: 5
      intelligence: 6
      response_increase: 1
      hardening: 2
      bod: 3
      evasion: 4
      masking: 6
      sensors: 5
      memory: 350
      steps:
        - {press: Add a utility, utility: [sleaze, decrypt], rating: 6}
        - {press: Add a utility, utility: [browse, relocate], rating: 5}
        - {press: Add a utility, utility: attack, rating: 4, damage: light}
    - name: Deacon
      computer: 5
      quickness: 4
      intelligence: 5
      response_increase: 1
      bod: 6
      evasion: 5
      masking: 4
      sensors: 3
      memory: 300
      steps:
        - {press: Add a utility, utility: attack, rating: 6, damage: moderate}
        - {press: Add a utility, utility: [armor, sleaze, smoke], rating: 4}
    - name: Night Nurse
      computer: 5
      memory: 200
      steps:
        - {press: Add a utility, utility: attack, rating: 5, damage: moderate}
        - {press: Add a utility, utility: scanner, rating: 4}

steps:
  - {press: Add a node, name: Lobby, kind: san, colour: green, rating: 3}
  - {press: Add a node, name: Atrium, kind: spu, colour: green, rating: 5, neighbour: Lobby}
  - {press: Add a node, name: Billing, kind: datastore, colour: green, rating: 3, neighbour: Atrium}
  - {press: Add a node, name: Office, kind: cpu, colour: orange, rating: 3, neighbour: Atrium}
  - {press: Add a node, name: Surgery, kind: datastore, colour: orange, rating: 3, neighbour: Office}
  - {press: Add IC, kind: access, rating: 4, tap: 2 3}
  - {press: Add IC, kind: scramble, rating: 3, tap: 1 8}
  - {press: Add IC, kind: killer, rating: 4, damage: moderate, tap: 7 4}
  - {press: Add IC, kind: barrier, rating: 5, tap: 6 6}
  - {press: Done}
  - {press: Add IC, kind: trace, rating: 4, tap: 7 10}
  - press: Add a file
    node: Billing
    name: Okafor account
    size: 20
    contents: Paid in full last spring. Marked as in arrears last week, by a user in Surgery.
  - press: Add a file
    node: Surgery
    name: Dawn list
    size: 10
    contents: First on the table is Emeka Okafor, for recovery of a heart. The van is booked.
  - press: Add a file
    node: Surgery
    name: Private ledger
    size: 150
    contents: Each heart that she has taken back, who bought it, and for how much. The clinic saw none of the money.
  - {press: Add a decker, decker: Sparrow, tap: 0 0}
  - {press: Add a decker, decker: Deacon, tap: 2 0}
  - {press: Add a decker, decker: Night Nurse, rival: true, tap: 5 10}

notes:
  scene: >-
    The deckers win by erasing Dawn list, in Surgery. Unless someone also downloads Private ledger, the Night Nurse books
    Emeka again next week.
  Lobby: A waiting room in white marble, where a harp plays itself. Nothing is on guard, so the deckers can start their utilities here.
  Atrium: The Access IC is a smiling receptionist, who asks everyone for an appointment. Stairs lead to Billing and to the Office.
  Billing: Filing drawers, each with a slow pulse. Changing the account stops nothing, because the van takes its orders from Surgery.
  Office: The Killer is an orderly with too many arms, and stays in this node unless there is an alert. The Barrier is a pair of steel swing doors.
  Surgery: One lamp, over one table. The Trace IC is a heart monitor, which starts to beep in time with the first decker who touches a file.
  Night Nurse: >-
    She waits in Surgery, and fears an alert more than the deckers do, since it brings the clinic's own auditors. If one
    starts, she goes to the Office to cancel it. She offers to spare Emeka if they leave the ledger, and attacks
    whoever downloads it.
