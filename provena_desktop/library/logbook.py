"""The log file."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import appdirs

from provena_desktop.library.library import APPLICATION


def log_path() -> Path:
    return Path(appdirs.user_log_dir(APPLICATION, False), "provena.log")


def start_logging() -> None:
    """Sends the package's log to a rotating file. If that cannot be written, the program runs without it."""
    logger = logging.getLogger("provena_desktop")
    if logger.handlers:
        return
    logger.addHandler(logging.NullHandler())
    logger.setLevel(logging.INFO)
    logging.raiseExceptions = False
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", 2_000_000, 3, "utf-8", errors="backslashreplace")
        handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
        logger.addHandler(handler)
