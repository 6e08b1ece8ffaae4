//===- Lowerings.h - The parts of the linalg back end -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LOWERINGS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LOWERINGS_H

#include "Conversion/FromPoolCommon/PoolGeometry.h"

namespace mlir::pool {

enum class NamedReduction : uint8_t { Sum, Max, MaxUnsigned };

/// Whether linalg has a named op for an unsigned max of this geometry.
bool hasNamedUnsignedMax(const PoolGeometry &geometry);

/// Pads `input` and reduces each window with a `linalg.pooling_*` op, into
/// elements of type `accumulator`. A sum extends narrower integers as signed.
Value emitNamedPooling(Emitter &b, const PoolGeometry &geometry,
                       NamedReduction reduction, Value input, Type accumulator);

/// Emits the values and the indices of `op`.
SmallVector<Value> emitMaxWithIndices(Emitter &b, MaxWithIndicesOp op,
                                      const PoolGeometry &geometry);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LOWERINGS_H
