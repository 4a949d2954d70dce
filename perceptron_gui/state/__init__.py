"""What the window shows, apart from how. Views subscribe to these and never to each other."""
