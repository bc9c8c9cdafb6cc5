"""What a person can do on any screen. It imports no UI library, so all screens agree."""
