"""What the buttons of a waiting decision pass to their actions."""

from rules_core import Member, Pending

# The decision as it was shown, and then the members whom it concerns. The first makes a button lapse once the decision
# has moved on, and the others keep the deed from players who cannot see them. A player's copy of the decision has its
# secrets taken out, so an action reads the scene's own.
Cue = tuple[Pending | Member, ...]
