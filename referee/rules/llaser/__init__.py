"""Llaser Llamas: Classic and Llast Llama."""
