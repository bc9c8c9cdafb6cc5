"""The presenter and boards for any game that has none. They show its fields and moves."""
