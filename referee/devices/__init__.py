"""Cameras, buttons, buzzer, lights and voice."""
