"""These modules take a source of entrants through a private preview to a new post."""
