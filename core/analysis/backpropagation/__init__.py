"""What is shown of a network: its diagram, the phases of an update, and the chain rule."""
