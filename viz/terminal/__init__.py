"""The terminal: the Textual shell, plain mode, and what boards draw with."""
