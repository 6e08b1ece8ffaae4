"""What the tests and the benchmark share.

pool, reference     a pool as data, and its right result
ir                  a pool as text, in each format
draw                random pools, for each format
toolchain, runtime  from text to a call
cases, kernels      running many pools, and knowing which kernel each took
manual, models      the manual's commands, and PyTorch's networks
"""
