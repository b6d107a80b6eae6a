"""The core's results as text, for both front ends. Nothing here solves anything."""
