"""The coach, and reviewing a seat's decisions against the coach's."""
