site_name: Lantern Deep
# The Pages workflow fills this in. Python keeps running between pages only when it is right.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]

theme:
  name: material
  font: false
  features:
    - navigation.instant
    - navigation.prune
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }

plugins:
  - search
  - rulebook:
      collections:
        monsters: data/monsters.yaml
