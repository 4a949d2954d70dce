"""Tables, the points that a choice of columns gives, edits and transforms."""
