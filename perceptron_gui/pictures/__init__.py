"""Features as the pixels of a picture: the input, the weights, the update and a pad to draw on."""
