"""The views of photos: a grid of a group's files, and a viewer that lays two over each other."""
