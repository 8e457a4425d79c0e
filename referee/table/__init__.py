"""The live loop: evidence to moves, questions, corrections and the journal."""
