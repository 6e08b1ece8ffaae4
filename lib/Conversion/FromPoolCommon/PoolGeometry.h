//===- PoolGeometry.h - A pool's sizes, and the checks on them --*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_POOLGEOMETRY_H
#define TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_POOLGEOMETRY_H

#include "Dialect/AxisGeometry.h"
#include "Support/Emitter.h"
#include "TosaPool/Conversion/Passes.h"

namespace mlir::pool {

/// The sizes that a back end works with.
struct PoolGeometry {
  PoolGeometry(Emitter &b, PoolOpInterface op);

  /// The entries for the spatial axes, out of one for each dimension.
  ArrayRef<Index> getSpatial(ArrayRef<Index> dims) const {
    return dims.slice(getSpatialDim(layout, 0), axes.size());
  }

  Layout layout;
  SmallVector<Index> inputShape;
  SmallVector<AxisGeometry, 3> axes;
  SmallVector<Index> outputShape;
};

/// Emits the results of a pool that has at least one element.
using EmitResultsFn =
    function_ref<SmallVector<Value>(Emitter &, const PoolGeometry &)>;

/// Replaces `op` by its checks and what `emitResults` emits. Refuses it if its
/// static sizes break a rule that only `checks` imposes.
LogicalResult lowerPool(RewriterBase &rewriter, PoolOpInterface op,
                        RuntimeChecks checks, EmitResultsFn emitResults);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_FROMPOOLCOMMON_POOLGEOMETRY_H
