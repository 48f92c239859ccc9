"""The encounter rules that need no scene: actions, signatures and our generated systems."""
