"""Where the application bundle starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A worker process is this same program, and must turn off here before Qt is imported.
    multiprocessing.freeze_support()

    from workbench.cli import main

    sys.exit(main())
