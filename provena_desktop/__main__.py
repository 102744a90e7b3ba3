"""`python -m provena_desktop` is the `provena` program."""

from provena_desktop.cli.main import main

if __name__ == "__main__":
    main()
