"""What the learners share that visit one point at a time, and update on a mistake."""
