"""A bracket is one list of matches. These modules build it, play it and look ahead in it."""
