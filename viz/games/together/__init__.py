"""Let's Get Together on screen."""
