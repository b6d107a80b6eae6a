"""These modules make a draw's post in Discord, and answer its buttons."""
