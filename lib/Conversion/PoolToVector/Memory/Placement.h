//===- Placement.h - A slice, seen in the tensor that it is of --*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_PLACEMENT_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_PLACEMENT_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Where the elements of a tensor are stored. A slice cannot be flattened
/// without a copy, so a kernel addresses the tensor that it is a part of.
struct Placement {
  /// Looks through slices of a tensor that is dense.
  static Placement find(Emitter &b, Value tensor);
  /// `tensor` as it is.
  static Placement whole(Emitter &b, Value tensor);

  Value base;
  /// For each dimension: the size of the base, where the slice starts, and
  /// whether it may be less than all.
  SmallVector<Index> shape, offsets;
  SmallVector<bool> isCut;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_MEMORY_PLACEMENT_H
