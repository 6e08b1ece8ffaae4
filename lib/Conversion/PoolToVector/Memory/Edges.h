//===- Edges.h - Vectors that would leave a tensor --------------*- C++ -*-===//
//
// A read and a write for a vector that lies partly outside its tensor. Both are
// slow, and neither uses a mask, which many targets would scalarize.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_EDGES_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_EDGES_H

#include "Support/Loops.h"

namespace mlir::pool {

/// Reads `lanes` elements at `offset` of a flat tensor of `size`, which is at
/// least `lanes`. Lanes outside the tensor are junk, and are not read.
Value readNearEdge(Emitter &b, Value tensor, Index size, Index offset,
                   int64_t lanes);

/// Vectors that are to be stored in a branch, whole or in parts.
class Lanes {
public:
  Lanes(Emitter &b, ValueRange vectors);

  Values getAll() const;
  /// The same as integers, which is how they pass between blocks.
  const Values &getBits() const { return bits; }
  /// The `count` lanes from `first` on. They wrap around at the end.
  Lanes slice(int64_t first, int64_t count) const;
  /// The lanes from `distance` on, and then those before it.
  Lanes turn(Index distance) const;
  int64_t size() const;

private:
  Emitter *b;
  SmallVector<Type, 2> types;
  Values bits;
};

/// Takes a lane, and vectors of the lanes from there on.
using WriteLanesFn = function_ref<void(Index, const Values &)>;

/// Stores no more than the first `count` lanes of `vectors`.
void writeFirstLanes(Emitter &b, ValueRange vectors, Index count,
                     WriteLanesFn write);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_EDGES_H
