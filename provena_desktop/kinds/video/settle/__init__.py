"""Settling a near miss, by decoding a little of both videos."""
