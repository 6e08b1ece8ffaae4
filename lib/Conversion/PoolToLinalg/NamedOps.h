//===- NamedOps.h - Picking one of linalg's pooling ops ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H

#include "Reductions/Reduction.h"

namespace mlir::pool {

/// Reduces each window of `input`, which is padded already, into `destination`,
/// a tensor of `shape` that it first fills with `identity`. A sum extends
/// narrower integers as signed.
Value emitNamedOp(Emitter &b, Combiner combiner, Layout layout,
                  ArrayRef<AxisGeometry> axes, Value input, Value destination,
                  ArrayRef<Index> shape, TypedAttr identity);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H
