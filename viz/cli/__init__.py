"""The `play` command: what its subcommands share. Screens are imported only when shown."""
