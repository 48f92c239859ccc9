"""The parts of the tracker's view."""
