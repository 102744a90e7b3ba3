"""What the window knows of its library, and the threads that keep that current."""
