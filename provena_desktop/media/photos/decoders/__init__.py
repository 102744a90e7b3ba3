"""A decoder for each format. Each gives the main picture as it is stored."""
