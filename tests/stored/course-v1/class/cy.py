raise ValueError("unfinished")
