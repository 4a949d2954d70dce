"""The tabs beside the plane and the transport below it."""
