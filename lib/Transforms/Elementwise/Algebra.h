//===- Algebra.h - Moving work from before a pool to after it ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_ALGEBRA_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_ALGEBRA_H

#include "Dialect/PoolSpec.h"
#include "Transforms/Elementwise/Scratch.h"

namespace mlir::pool {

/// The same pool, of an input of `shape`, with less in `before`: a monotonic
/// map goes behind a max, and an affine one behind a sum of bytes. None if that
/// cannot be proved equal, or would gain nothing.
std::optional<PoolSpec> moveBehind(const PoolSpec &spec, ArrayRef<Index> shape,
                                   Scratch &scratch);

/// Whether a window of `spec` might hold no element of an input of `shape`.
bool mayHaveEmptyWindow(const PoolSpec &spec, ArrayRef<Index> shape);

/// The map that gives the max of an element and `floor`.
ScalarMap getFloor(Location loc, TypedAttr floor, bool isUnsigned);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_ALGEBRA_H
