//===- Rules.h - What makes a pool valid ------------------------*- C++ -*-===//
//
// The verifier's rules, as functions of types and attributes, so that a front
// end can apply them before it builds anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_RULES_H
#define TOSAPOOL_LIB_DIALECT_RULES_H

#include "Dialect/AxisGeometry.h"

namespace mlir::pool {

using EmitErrorFn = function_ref<InFlightDiagnostic()>;

/// The limit on each number in a window, and on its count of taps.
constexpr int64_t kMaxWindowValue = std::numeric_limits<int32_t>::max();

/// Checks the product of `kernel` against the limit.
LogicalResult verifyTapCount(EmitErrorFn emitError, ArrayRef<int64_t> kernel);

/// Checks that the operand or result `role` has the rank that a kernel over
/// `numAxes` axes needs.
LogicalResult verifyRank(EmitErrorFn emitError, StringRef role, size_t rank,
                         size_t numAxes, bool hasBatch = true);

/// Lays `window` over a static `size`, if it fits.
FailureOr<AxisGeometry> verifyFit(EmitErrorFn emitError, WindowAttr window,
                                  unsigned axis, int64_t size);

/// Checks that `window` fits `input` and gives `result`, as far as they are
/// static. Returns `result`, made as static as `input` allows.
FailureOr<SmallVector<int64_t>> verifyShapes(EmitErrorFn emitError,
                                             WindowAttr window, Layout layout,
                                             ArrayRef<int64_t> input,
                                             ArrayRef<int64_t> result);

/// An encoding, such as a sparse one, could change what indexing means.
LogicalResult verifyNoEncoding(EmitErrorFn emitError, TypeRange types);

LogicalResult verifyMax(EmitErrorFn emitError, Type element, bool isUnsigned,
                        bool ignoresNaN);
LogicalResult verifyAvg(EmitErrorFn emitError, Type element,
                        const AvgOp::Properties &properties);
LogicalResult verifyLp(EmitErrorFn emitError, Type element, int64_t p);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_RULES_H
