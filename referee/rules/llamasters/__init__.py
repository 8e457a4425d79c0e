"""Llamasters: Free For All and Team Match."""
