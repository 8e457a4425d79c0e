"""The pin map, installed as referee.hardware."""
