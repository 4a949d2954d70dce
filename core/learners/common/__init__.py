"""What all learners share, and all that the rest of the app knows of them."""
