"""How rolls and damage are shown, the same in every tool."""
