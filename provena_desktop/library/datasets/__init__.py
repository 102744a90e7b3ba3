"""Fingerprints that leave or enter a library, or are taken without one."""
