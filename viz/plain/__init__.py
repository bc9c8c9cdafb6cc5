"""Plain mode: lines out and typed lines in, for pipes and screen readers."""
