"""Listing everything that a file holds: what FFmpeg shows of it, and what only its own structure does."""

from provena_desktop.media.parts.listing import list_parts

__all__ = ["list_parts"]
