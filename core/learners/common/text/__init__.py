"""What all learners write alike. Each has a `text` folder for the rest."""
