"""Rebuilds the models from generated decks and tables. The product never imports this."""
