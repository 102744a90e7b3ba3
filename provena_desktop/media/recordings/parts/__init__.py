"""Listing everything that a recording's file holds. Tags are read here, as libraries skip those they do not know."""

from provena_desktop.media.recordings.parts.listing import list_parts

__all__ = ["list_parts"]
