"""`rulebook schema`: prints the JSON Schema of a rules file."""

import argparse

from ..rules_files.schema import schema_text


def run(_: argparse.Namespace) -> str:
    return schema_text().rstrip()
