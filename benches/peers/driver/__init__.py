"""The program behind `run`. It needs only the standard library."""
