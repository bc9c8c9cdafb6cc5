"""What positions and moves are worth, for play-outs that stop early and for reviews."""
