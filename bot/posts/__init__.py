"""A draw in Discord: from a source to its post, and the buttons on that post."""
