"""The views of videos: a lane for each of a group's files, under a player."""
