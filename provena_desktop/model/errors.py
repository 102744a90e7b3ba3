"""Errors whose message is meant for the user."""


class Refusal(Exception):
    """Something cannot be done. The message names the file and the cause."""


class Unreadable(Refusal):
    """A file cannot be read as a video. The message is the cause alone."""


class Cancelled(Exception):
    """The user stopped a long job."""
