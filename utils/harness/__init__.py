"""What the tests and the benchmark share: pools as data, as IR and as code."""
