"""These modules take a result or another change from its form into the post."""
