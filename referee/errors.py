"""The one error that users are meant to see."""


class BadInput(Exception):
    """Something the user can mend. The message names the cause and what to do next."""
