"""Everything that a person sees: the command line and the screens."""
