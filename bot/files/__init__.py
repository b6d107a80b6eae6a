"""Reading a user's file, for both front ends: the parts that need more than core may use."""
