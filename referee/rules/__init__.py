"""The games' rules. Pure: no clock, file or dice."""
