"""The printed facts: dice, difficulties, actions, tasks and spends."""
