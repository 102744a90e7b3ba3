"""Both programs of the bundle start here, and so does each of their worker processes."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if Path(sys.executable).stem == "provena":
        from provena_desktop.cli.main import main
    else:
        from provena_desktop.ui.main import main
    main()
