"""How Let's Get Together is shown."""
