"""A stand-in for Discord on 127.0.0.1, shared by the tests and the benchmark."""
