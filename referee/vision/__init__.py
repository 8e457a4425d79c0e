"""Frames in, sightings out; and the teaching of decks."""
