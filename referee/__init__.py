"""Llama Referee: a camera, buttons and a buzzer that referee physical card games."""
