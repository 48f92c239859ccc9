"""What scenes share: a roster, turns, timers, checks and a grid. Import them from `rules_core`."""
