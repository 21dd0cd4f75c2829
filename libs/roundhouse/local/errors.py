"""The error of `roundhouse up` and of the operator's commands."""


class CannotRun(Exception):
    """The command cannot go on. The message gives the cause, for the person at the terminal."""
