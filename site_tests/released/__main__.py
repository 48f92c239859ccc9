"""Adds today's public names, and a sample save for each new version, to the record. It removes nothing."""

import json

from site_tests.released.surface import FOLDER, names_today, sample_save
from site_tests.support.drivers import tools_of_kind

record = FOLDER / "names.txt"
known = record.read_text("utf-8").splitlines() if record.exists() else []
record.write_text("\n".join(sorted({*known, *names_today()})) + "\n", "utf-8")

for tool_id, tool in tools_of_kind("tracker", "sheet"):
    sample = FOLDER / "saves" / f"{tool_id}.v{tool.version}.json"
    if not sample.exists():
        sample.parent.mkdir(exist_ok=True)
        sample.write_text(json.dumps(sample_save(tool_id), indent=1) + "\n", "utf-8")
