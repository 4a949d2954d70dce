"""What all views are built from: the theme, small parts, questions and background jobs."""
