"""A bracket as a picture: a scene, laid out as plain data, then painted."""
