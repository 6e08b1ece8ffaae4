//===- Simplify.h - Cheaper ways to say a map -------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SIMPLIFY_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SIMPLIFY_H

#include "Transforms/Elementwise/Scratch.h"

namespace mlir::pool {

/// `factor * element + offset`, in integers that wrap.
struct AffineForm {
  int64_t factor, offset;
};

/// The form that gives what `map` does to each of the 256 signed bytes, if
/// there is one.
std::optional<AffineForm> findAffineForm(const ScalarMap &map);

/// `map` with less to do for each element. What depends on the channel alone
/// becomes an input, and a map of bytes that only clamps them, as dequantizing
/// and quantizing with one scale does, becomes that clamp.
ScalarMap simplify(const ScalarMap &map, Scratch &scratch);

/// About how many simple instructions `map` takes for a vector.
int64_t estimateCost(const ScalarMap &map);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SIMPLIFY_H
