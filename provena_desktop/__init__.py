"""Provena Desktop finds duplicate footage.

The two programs, `provena` and `provena-desktop`, are the public interface. Every module here is internal.
"""

__version__ = "0.1.0"
