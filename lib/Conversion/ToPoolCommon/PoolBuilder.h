//===- PoolBuilder.h - A source's pool as a pool op -------------*- C++ -*-===//
//
// A front end reads a SourcePool. A PoolBuilder can only be had for a valid
// one, so a front end has declined before it has built anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H

#include "Dialect/PoolSpec.h"
#include "Support/Emitter.h"
#include "Support/Reason.h"

namespace mlir::pool {

/// The types of a source op, which a pool op is cast from and to. They may be
/// unranked, and their elements signed, unsigned or quantized.
struct PoolEdges {
  TensorType input, output;
  /// Null if the source op has no such result.
  TensorType indices;
  /// Without it, the types lack the batch axis.
  bool hasBatch = true;
  bool allowsFlatIndices = false;
};

/// What a source op asks for. Whether it is unsigned follows from its edges,
/// unless its map `before` converts the elements.
struct SourcePool {
  PoolSpec spec;
  PoolEdges edges;
};

class PoolBuilder {
public:
  /// Verifies `pool`, which was read from `source` with no emitter.
  static FailureOr<PoolBuilder> check(Reason &why, Operation *source,
                                      const SourcePool &pool);

  /// Builds the pool of `input`. `spec` is the one that was checked, read again
  /// with `b` if it has run-time numbers. Gives the values, and the indices if
  /// they are used, as ranked tensors of their storage types.
  SmallVector<Value> build(Emitter &b, Value input, PoolSpec spec) const;

  /// The same for the source's first operand, in the source's own types.
  SmallVector<Value> buildAndCast(Emitter &b, const PoolSpec &spec) const;

private:
  PoolBuilder(Operation *source, const PoolEdges &edges)
      : source(source), edges(edges) {}

  LogicalResult checkElements(Reason &why, PoolSpec spec) const;
  LogicalResult checkShapes(Reason &why, const PoolSpec &spec);
  LogicalResult checkIndices(Reason &why, const PoolSpec &spec);
  bool hasFlatIndices() const;
  FailureOr<SmallVector<Index>> getBatchedShape(Reason &why,
                                                const PoolSpec &spec,
                                                TensorType type,
                                                StringRef role) const;

  Operation *source;
  PoolEdges edges;
  SmallVector<Index> inputShape, outputShape;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H
