"""Learning from mistakes: a review beside the board, what follows a move, and trying again."""
