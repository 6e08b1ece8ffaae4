//===- UnpoolBuilder.h - A source's unpool as a pool op ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNPOOLBUILDER_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNPOOLBUILDER_H

#include "Conversion/ToPoolCommon/Unregistered.h"

namespace mlir::pool {

/// What a source asks for. Its types may be signed or unsigned.
struct SourceUnpool {
  /// Reads and checks the types of the first two operands of `op`, and of its
  /// result.
  LogicalResult readTypes(Reason &why, Operation *op, ReadTensorTypeFn readType,
                          size_t numAxes);

  /// Gives `result` the type that the source states, after a check of the sizes
  /// in it.
  Value castToOutput(Emitter &b, Value result) const;
  /// Takes and gives tensors of the storage types. `sizes` are the result's
  /// along the axes.
  Value build(Emitter &b, Value values, Value positions,
              ArrayRef<Index> sizes) const;

  TensorType input, indices, output;
  Numbering numbering = Numbering::Plane;
  /// Without it, the types lack the batch axis.
  bool hasBatch = true;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNPOOLBUILDER_H
