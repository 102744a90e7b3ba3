"""Video as a medium. Only `kinds` imports this package."""

METHOD = 4
"""The version of a video's fingerprint. Raise it when that changes: the next scan decodes again, and marks stay."""
