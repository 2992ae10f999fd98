"""Games, players, scores, boards and coaching."""
