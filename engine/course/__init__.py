"""Runs a course: assignments, what students hand in, their marks, and a league among their bots."""
