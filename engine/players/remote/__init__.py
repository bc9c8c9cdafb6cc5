"""Users' bots, each in a process of its own. This guards against bugs, and is no sandbox."""
