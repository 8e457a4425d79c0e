"""Llama Drama."""
