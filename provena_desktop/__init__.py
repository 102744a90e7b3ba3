"""Provena Desktop finds duplicate footage.

The two programs, `provena` and `provena-desktop`, and the module `api` are public. Every other module is internal.
"""

__version__ = "0.2.0"
