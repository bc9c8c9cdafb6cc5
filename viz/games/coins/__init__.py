"""How Coin Triangle is shown, and its commands `solve` and `train`."""
