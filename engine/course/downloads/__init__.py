"""Reads what a class handed in, as a course system gives it, and keeps each student's files."""
