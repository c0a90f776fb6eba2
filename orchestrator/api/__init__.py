"""The program: one function or method for each thing that a user does."""
