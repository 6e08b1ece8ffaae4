"""Each kernel with parallel=true, on threads, through stock passes to OpenMP."""

# REQUIRES: numpy, openmp
# RUN: %python %s

import random

from cases import get_seed, require_passing
from tosa_cases import make_example_cases

types = [("max", "i8", "i32"), ("avg", "f32", "f32")]
lowering = "tosa-pool-to-vector{parallel=true}"
require_passing(make_example_cases(random.Random(get_seed()), lowering, types), 3)
