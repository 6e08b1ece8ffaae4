//===- Edges.h - Vectors that would leave a tensor --------------*- C++ -*-===//
//
// Both are slow, and neither uses a mask, which many targets would scalarize.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_EDGES_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_EDGES_H

#include "Conversion/PoolToVector/Common/Kernel.h"

namespace mlir::pool {

/// Reads `lanes` elements at `offset` of a flat tensor of `size`, which is at
/// least `lanes`. Lanes outside the tensor are junk, and are not read.
Value readNearEdge(Emitter &b, Value tensor, Index size, Index offset,
                   int64_t lanes);

/// Vectors that are to be stored in a branch, whole or a lane at a time.
class Lanes {
public:
  Lanes(Emitter &b, ValueRange vectors);

  Values getAll() const;
  /// A vector of one lane from each.
  Values extract(Index lane) const;

private:
  Emitter &b;
  SmallVector<Type, 2> types;
  Values bits;
};

/// Stores no more than the first `count` lanes of `vectors`.
void writeFirstLanes(Emitter &b, BufferGroup &buffers, Index offset,
                     ValueRange vectors, Index count);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_COMMON_EDGES_H
