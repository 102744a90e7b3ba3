"""Photos as a medium. Only `kinds` imports this package."""

METHOD = 1001
"""The version of a photo's fingerprint. Raise it when that changes: the next scan decodes again, and marks stay."""
