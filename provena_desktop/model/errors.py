"""Errors whose message is meant for the user."""

from provena_desktop.model.messages import Message


class Refusal(Exception):
    """Something cannot be done. The message names the file and the cause."""

    def __init__(self, code: str = "", *arguments: object) -> None:
        """Takes the arguments of a `Message`, or one that is made already."""
        super().__init__(code if isinstance(code, Message) else Message(code, *arguments))


class Unreadable(Refusal):
    """A file cannot be read as its medium. The message is the cause alone."""


class Fault(Refusal):
    """The program or one of its dependencies went wrong. The file that it was working on is not to blame."""


class DamagedFingerprint(Refusal):
    """A fingerprint in the library cannot be unpacked."""


class Cancelled(Exception):
    """The user stopped a long job."""
