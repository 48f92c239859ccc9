"""What a player writes down once: a character, and a vehicle."""
