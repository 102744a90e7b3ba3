"""The views of recordings, and of files that share only sound: waveforms, and a player that switches sides."""
