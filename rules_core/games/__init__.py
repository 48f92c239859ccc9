"""The books that ship with Live Rulebook. Each uses the public API exactly as an outside author would."""
