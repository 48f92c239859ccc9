site_name: Live Rulebook
site_description: Tabletop rulebooks that do their own maths.
# Instant navigation, which keeps Python running between pages, needs the real address.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
copyright: Unofficial fan works. Each game belongs to its makers, who are credited in its book.

theme:
  name: material
  font: false
  icon:
    logo: material/dice-multiple
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - navigation.instant
    - navigation.sections
    - navigation.tabs
    - search.suggest
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra_css:
  - assets/site.css

plugins:
  - search
  - rulebook:
      rules: rules_core/games
      # The starter's game, which the tutorial plays beside its own rules file.
      rules_files: [macros/rulebook_macros/starter/no-python/rules/lantern.yaml]
      collections:
        monsters: macros/rulebook_macros/starter/data/monsters.yaml
      typefaces: [Literata, Share Tech Mono, Chakra Petch, Zilla Slab, Oxanium]
      # Only suggested: nothing contacts it until a game master presses Invite players.
      relay: !ENV [RELAY, "wss://broker.emqx.io:8084/mqtt"]

markdown_extensions:
  - md_in_html
  - pymdownx.details
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - pymdownx.superfences
  - toc:
      toc_depth: 2

validation:
  anchors: warn
  omitted_files: warn

nav:
  - Home: index.md
  - Matrix:
      - rulebooks/matrix/index.md
      - rulebooks/matrix/quick-start.md
      - rulebooks/matrix/nodes.md
      - rulebooks/matrix/execution.md
      - rulebooks/matrix/combat.md
      - rulebooks/matrix/utilities.md
      - rulebooks/matrix/ic.md
      - At the table:
          - rulebooks/matrix/play.md
          - rulebooks/matrix/adventure.md
          - rulebooks/matrix/sheets.md
          - rulebooks/matrix/tools.md
          - rulebooks/matrix/quick-reference.md
      - Reference:
          - rulebooks/matrix/glossary.md
          - rulebooks/matrix/rulings.md
          - rulebooks/matrix/print.md
  - Netrunning:
      - rulebooks/netrunning/index.md
      - rulebooks/netrunning/quick-start.md
      - rulebooks/netrunning/checks.md
      - rulebooks/netrunning/net.md
      - rulebooks/netrunning/combat.md
      - rulebooks/netrunning/decks.md
      - rulebooks/netrunning/programs.md
      - rulebooks/netrunning/design.md
      - rulebooks/netrunning/fortresses.md
      - At the table:
          - rulebooks/netrunning/play.md
          - rulebooks/netrunning/adventure.md
          - rulebooks/netrunning/sheets.md
          - rulebooks/netrunning/tools.md
          - rulebooks/netrunning/quick-reference.md
      - Reference:
          - rulebooks/netrunning/glossary.md
          - rulebooks/netrunning/rulings.md
          - rulebooks/netrunning/print.md
  - The Artifact:
      - rulebooks/artifact/index.md
      - rulebooks/artifact/quick-start.md
      - rulebooks/artifact/checks.md
      - rulebooks/artifact/social.md
      - rulebooks/artifact/attacks.md
      - rulebooks/artifact/vehicles.md
      - At the table:
          - rulebooks/artifact/play.md
          - rulebooks/artifact/adventure.md
          - rulebooks/artifact/sheets.md
          - rulebooks/artifact/tools.md
          - rulebooks/artifact/quick-reference.md
      - Reference:
          - rulebooks/artifact/glossary.md
          - rulebooks/artifact/rulings.md
          - rulebooks/artifact/print.md
  - Slicing:
      - rulebooks/slicing/index.md
      - rulebooks/slicing/quick-start.md
      - rulebooks/slicing/dice.md
      - rulebooks/slicing/basic.md
      - rulebooks/slicing/intermediate.md
      - rulebooks/slicing/encounters.md
      - rulebooks/slicing/spending.md
      - At the table:
          - rulebooks/slicing/play.md
          - rulebooks/slicing/adventure.md
          - rulebooks/slicing/sheets.md
          - rulebooks/slicing/tools.md
          - rulebooks/slicing/quick-reference.md
      - Reference:
          - rulebooks/slicing/glossary.md
          - rulebooks/slicing/rulings.md
          - rulebooks/slicing/print.md
  - GM screen: screen.md
  - Your saves: saves.md
  - Make your own:
      - manual/index.md
      - For game masters:
          - manual/at-the-table.md
          - manual/looking-up.md
          - manual/printing.md
      - For authors:
          - manual/vaults.md
          - manual/dice.md
          - manual/tables.md
          - manual/collections.md
          - manual/formulas.md
          - manual/sheets.md
          - manual/encounters.md
          - manual/adventures.md
          - manual/markdown.md
          - manual/languages.md
          - manual/commands.md
          - manual/publishing.md
          - manual/pdf.md
      - For authors who write Python:
          - manual/first-calculator.md
          - manual/fight.md
          - manual/api.md
          - manual/blocks.md
          - manual/checks.md
          - manual/rulings.md
          - manual/trackers.md
          - manual/scenes.md
          - manual/seats.md
          - manual/data.md
          - manual/python-dice.md
          - manual/cookbook.md
      - For contributors:
          - manual/architecture.md
          - manual/site.md
          - manual/saves.md
          - manual/speed.md
          - manual/developing.md
