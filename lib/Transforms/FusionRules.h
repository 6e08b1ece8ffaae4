//===- FusionRules.h - When a neighbor is part of the pool ------*- C++ -*-===//
//
// Fusing and raising share these.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_FUSIONRULES_H
#define TOSAPOOL_LIB_TRANSFORMS_FUSIONRULES_H

#include "Analysis/SizeProver.h"
#include "Neighbors/Neighbors.h"

namespace mlir::pool {

/// The pool of a border's source, seen in `sourceShape`, that has the same
/// windows as `spec` has on the whole, if the border is neutral. Ceil mode may
/// give it fewer; `givesSizes` tells.
std::optional<PoolSpec> absorbBorder(PoolSpec spec, const Border &border,
                                     ArrayRef<int64_t> sourceShape);

/// Whether `spec` is a valid pool of the stored elements of `input`, with a
/// result that a cast makes one of the shape of `result`.
bool canFuse(const PoolSpec &spec, Type input, RankedTensorType result);

/// Creates the pool `spec` of `input`, which may be of any tensor type with the
/// right storage. Its results are as static as that and `stated` allow.
PoolOpInterface createFusedPool(Emitter &b, const PoolSpec &spec, Value input,
                                ArrayRef<Index> stated);

/// Whether `order` keeps the dimensions of `shape` that are not 1 in their
/// order.
bool movesNothing(ArrayRef<Index> shape, ArrayRef<int64_t> order);

/// Transposes `tensor`. A transpose that is about to be undone must stay one,
/// to be seen as such; any other `mayReshape`.
Value permute(Emitter &b, Value tensor, ArrayRef<int64_t> order,
              bool mayReshape);

/// Assumes that the window of `spec` fits an input of `shape`.
void assumeFit(SizeProver &prover, const PoolSpec &spec, ArrayRef<Index> shape);

/// Whether `spec`, which is valid on an input of `inputShape`, gives the
/// spatial sizes of `shape` wherever it fits. Both are made with the prover's
/// emitter.
bool givesSizes(SizeProver &prover, const PoolSpec &spec,
                ArrayRef<Index> inputShape, ArrayRef<Index> shape);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_FUSIONRULES_H
