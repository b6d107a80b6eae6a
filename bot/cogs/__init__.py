"""One cog for each command: its declaration, and a handler of a few lines."""
