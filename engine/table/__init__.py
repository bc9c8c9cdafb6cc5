"""Who sits where, a game that is being played live, and taking over a saved one."""
