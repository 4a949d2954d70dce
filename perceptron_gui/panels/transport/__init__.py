"""The card below the plane: buttons, status, outcome and timeline."""
