"""Writes pools as MLIR text. Each module is one format."""
