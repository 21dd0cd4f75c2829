"""The one error of running locally."""


class CannotRun(Exception):
    """The platform cannot run. The message names the cause, for the person at the terminal."""
