"""Draws random pools. Each module is what one format can say."""
