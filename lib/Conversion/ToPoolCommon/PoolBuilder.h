//===- PoolBuilder.h - From a source's pool to a pool op --------*- C++ -*-===//
//
// A front end fills in a PoolSpec. A PoolBuilder can only be had for a valid
// one, so a front end has refused before it has built anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H

#include "Support/Emitter.h"
#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

enum class PoolKind : uint8_t { Max, Avg, Lp };

/// What a source op asks for.
struct PoolSpec {
  PoolKind kind = PoolKind::Max;
  Layout layout = Layout::ChannelsFirst;
  SmallVector<WindowAxis, 3> axes;
  Padding padding = Padding::Explicit;
  Rounding rounding = Rounding::Floor;

  /// The types as the source has them: they may be unranked, and their
  /// elements signed, unsigned or quantized.
  TensorType input, output;
  /// Null if the source op has no such result.
  TensorType indices;
  /// Without it, the types lack the batch axis.
  bool hasBatch = true;
  /// Leaves the results in their signless storage types.
  bool wantsStorage = false;

  bool ignoresNaN = false;
  /// If set, the indices are computed.
  std::optional<Numbering> numbering;
  bool allowsFlatIndices = false;

  /// If null, the default for the element type.
  Type accumulator;
  bool countIncludePad = false;
  bool truncate = false;
  std::optional<int64_t> divisor;

  int64_t p = 2;
};

class PoolBuilder {
public:
  /// Verifies `spec`, and reports a fault as one error on `source`.
  static FailureOr<PoolBuilder> check(Operation *source, PoolSpec spec);

  /// Builds the pool of `input`, and returns the values and, if the spec has a
  /// numbering, the indices, in the source's types.
  SmallVector<Value> build(Emitter &b, Value input,
                           ValueRange zeroPoints = {}) const;

private:
  PoolBuilder(Operation *source, PoolSpec spec)
      : source(source), spec(std::move(spec)) {}

  LogicalResult checkElements();
  LogicalResult checkShapes();
  LogicalResult checkIndices();
  bool hasFlatIndices() const;
  FailureOr<SmallVector<int64_t>> getBatchedShape(TensorType type,
                                                  StringRef role) const;
  AvgOp::Properties getAvgProperties() const;
  Operation *createOp(Emitter &b, Value input, ValueRange zeroPoints) const;

  Operation *source;
  PoolSpec spec;
  Type element;
  bool isUnsigned = false;
  WindowAttr window;
  SmallVector<int64_t> inputShape, outputShape;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_POOLBUILDER_H
