"""Templates, styles and scripts, installed as referee.web."""
