"""The charts and grids that tabs, cards, the transport and exports share."""
