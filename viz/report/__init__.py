"""A tournament's standings as text, as CSV, and as one self-contained web page."""
