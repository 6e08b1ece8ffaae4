//===- NamedOps.h - Picking one of linalg's pooling ops ---------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H

#include "Conversion/PoolToLinalg/Chain.h"
#include "Reductions/Reduction.h"

namespace mlir::pool {

/// Reduces each window of `input`, which is padded already, by the stages of
/// `chain`. The last writes to `destination`, a tensor of `shape`. Each starts
/// from `identity`, and a sum extends narrower integers as signed.
Value emitChain(Emitter &b, Combiner combiner, Layout layout,
                const Chain &chain, Value input, Value destination,
                ArrayRef<Index> shape, TypedAttr identity);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_NAMEDOPS_H
