"""What the learners that update on a mistake write alike."""
