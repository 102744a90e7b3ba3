"""The Report page: how much of the library is duplicate."""
