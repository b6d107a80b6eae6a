"""The slash commands: option declarations, and handlers of a few lines."""
