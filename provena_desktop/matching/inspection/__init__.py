"""The check before a move: two files decoded and compared, frame by frame."""

from provena_desktop.matching.inspection.walk import find_differences

__all__ = ["find_differences"]
