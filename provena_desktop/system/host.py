"""Which system this is. Tests change these, to run one system's rules on another."""

import sys

IS_WINDOWS = sys.platform == "win32"
IS_MACOS = sys.platform == "darwin"
HAS_PLACEHOLDERS = IS_WINDOWS or IS_MACOS
"""Whether a file of full size may have its bytes elsewhere. Where none can, no time is spent on asking."""
