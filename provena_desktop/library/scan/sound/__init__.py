"""The parts of a scan that are particular to sound: its index, and videos' soundtracks."""
