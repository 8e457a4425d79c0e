"""Bots at a rendered table, who reach the referee only as frames and pin edges."""
