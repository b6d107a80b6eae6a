"""What the cogs share: talking to Discord about one interaction."""
