tracker: netrunning.netrun
name: The Ghost Shift

sheets:
  netrunner_sheet:
    - name: Pike
      m_trait: 90
      interface: 55
      system_knowledge: 55
      combat: 50
      mrcap: 16
      mrpow: 15
      mrspd: 15
      memory: 15
      speed: 4
      wall: 12
      steps:
        - {press: Add program, listing: [Wizard's Book, Crystal Ball, Genie, Invisibility, Armor, Killer IV]}
    - name: Halo
      m_trait: 85
      interface: 45
      system_knowledge: 40
      combat: 60
      mrcap: 17
      mrpow: 17
      mrspd: 13
      memory: 15
      speed: 6
      wall: 16
      steps:
        - {press: Add program, listing: [Hammer, Krash, Killer IV, Stun, Open Sesame, Force Shield]}
    - name: The Foreman
      m_trait: 90
      interface: 50
      system_knowledge: 50
      combat: 55
      mrcap: 16
      mrpow: 16
      mrspd: 14
      memory: 15
      speed: 4
      wall: 12
      steps:
        - {press: Add program, listing: [Sword, JackAttack, SeeYa, Open Sesame, Shield]}
  fortress_sheet:
    name: Corvane Cold Storage
    cpus: 3
    wall_added: 4
    gates: 8, 16, 8
    combat_bought: 10
    knowledge_bought: 20
    interface_bought: 15
    steps:
      - {press: Add program, listing: [Watchdog, Bloodhound, Glue, Killer II]}

steps:
  - {press: Add from a sheet, sheet: [Corvane Cold Storage, Pike, Halo]}
  - {press: Add from a sheet, sheet: The Foreman, opponent: true}
  - {press: Draw}
  - {press: Map size, columns: 9, rows: 9}
  - {tap: [0 2, 7 7, 3 2, 3 7]}
  - {press: Gate, tap: [2 2, 3 5, 5 7]}
  - {press: CPU, tap: [4 3, 5 3, 6 3]}
  - {press: Memory, tap: [1 6, 6 5]}
  - {press: Remote, device: camera, tap: 1 3}
  - {press: Remote, device: door, tap: 4 6}
  - {press: Done}
  - {press: Place a program, program: Watchdog, tap: 2 6}
  - {press: Place a program, program: Bloodhound, tap: 5 5}
  - {press: Place a program, program: Killer II, tap: 6 6}
  - press: Add a file
    memory: Memory B7
    name: Accident report
    contents: Ammonia leak on the night shift. No survivors, and no remains fit to return. Signed the day before the leak.
  - press: Add a file
    memory: Memory B7
    name: Canteen orders
    contents: Hot meals for the whole night shift, sent down to the sub-level every day. The latest order is today's.
  - press: Add a file
    memory: Memory G6
    name: Night roster
    alias: Defrost schedule
    lock: 20
    word: marigold
    contents: Every name on the memorial, each with hours worked since. Kept by T. Ansel, who asks you to tell his wife.
  - {press: Log on}
  - {press: Place, tap: 2 0}
  - {press: Log on}
  - {press: "Place #2", tap: 3 0}
  - {press: Add LDL, name: [Docklands, Northgate], security_level: 2, trace_value: 3}
  - {press: "Add LDL #2", name: [Docklands, Northgate], security_level: 2, trace_value: 3}

notes:
  scene: >-
    The netrunners win by copying Night roster, taking over the door, and logging off. The lock's code word is marigold.
    The Foreman logs on when the system detects anyone, or when the door opens.
  Corvane Cold Storage: >-
    It does nothing until the Watchdog or the Bloodhound has detected someone. Then it runs Glue on whoever is
    deepest inside, traces them, and sends the Killer after their Controller programs.
  The Foreman: >-
    He works from home, and logs on behind the netrunners. He runs JackAttack and then Sword, but drops everything to
    take back the door. His own name is on the roster. If he is shown that, he logs off and does not come back.
