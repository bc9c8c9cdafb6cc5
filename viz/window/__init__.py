"""The window shell, and the pen that paints pygame surfaces."""
