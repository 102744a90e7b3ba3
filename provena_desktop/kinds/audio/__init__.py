"""Recordings as a medium. Only `kinds` imports this package."""

METHOD = 2001
"""The version of a recording's fingerprint. Raise it when that changes: the next scan decodes again, and marks stay."""
