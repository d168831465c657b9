"""The colours that all pictures share. Each has its own dark ground, so it reads the same in any theme."""

PAPER, PANEL, RULE = "#1e1f24", "#2b2d35", "#454854"
INK, FAINT = "#f2f3f5", "#b0b4bf"
BLUE, ORANGE, GREEN = "#6ea8ff", "#ffab40", "#57d9a3"
FRAME, RED, YELLOW = "#1f5fd6", "#f0414f", "#fdcb3a"
