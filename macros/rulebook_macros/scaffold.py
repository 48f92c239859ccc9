from pathlib import Path


def write_starter(folder: Path) -> str:
    raise NotImplementedError
