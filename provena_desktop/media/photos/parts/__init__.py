"""Listing everything that a photo's file holds."""

from provena_desktop.media.photos.parts.listing import list_photo_parts

__all__ = ["list_photo_parts"]
