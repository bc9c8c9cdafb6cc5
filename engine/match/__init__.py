"""A match, which checks and applies moves, and the records that it keeps."""
