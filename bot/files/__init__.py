"""These modules read a user's file, where that needs more than the core may import."""
