"""What surrounds the pages: the top bar, the banner, the tray, and the call from a second launch."""
