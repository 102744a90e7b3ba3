"""Errors whose message is meant for the user."""


class Refusal(Exception):
    """Something cannot be done. The message names the file and the cause."""


class Unreadable(Refusal):
    """A file cannot be read as a video. The message is the cause alone."""


class Fault(Refusal):
    """The program or one of its dependencies went wrong. The file that it was working on is not to blame."""


class DamagedFingerprint(Refusal):
    """A fingerprint in the library cannot be unpacked."""


class Cancelled(Exception):
    """The user stopped a long job."""
