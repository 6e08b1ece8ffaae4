//===- Numbering.h - How indices count positions ----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_NUMBERING_H
#define TOSAPOOL_LIB_DIALECT_NUMBERING_H

#include "Dialect/AxisGeometry.h"
#include "Support/Emitter.h"

namespace mlir::pool {

/// Turns `positions`, which count a plane of the input of `axes` in row-major
/// order, into indices. A position of -1 stays. `planes` is `n * C + c`, as an
/// `i64` or one for each lane.
Value numberPositions(Emitter &b, Numbering numbering,
                      ArrayRef<AxisGeometry> axes, Value positions,
                      Value planes);

/// The coordinate along each axis of `i64` row-major `positions` in a plane of
/// `sizes`.
SmallVector<Value, 3> splitPositions(Emitter &b, ArrayRef<Index> sizes,
                                     Value positions);
/// The inverse.
Value joinPositions(Emitter &b, ArrayRef<Index> sizes,
                    ArrayRef<Value> coordinates);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_NUMBERING_H
