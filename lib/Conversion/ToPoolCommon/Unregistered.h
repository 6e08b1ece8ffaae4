//===- Unregistered.h - Ops that no verifier has seen -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"

namespace mlir::pool {

/// Checks that `op` is a plain op with `numOperands` operands and from
/// `minResults` to `maxResults` results.
LogicalResult verifyStructure(Operation *op, unsigned numOperands,
                              unsigned minResults, unsigned maxResults);

/// Reads the type of the operand or result `role`, or emits an error on the op.
using ReadTensorTypeFn = FailureOr<TensorType> (*)(Operation *, Type,
                                                   StringRef role);

/// Reads the types of the first operand and of the results into `spec`.
LogicalResult readTensorTypes(Operation *op, ReadTensorTypeFn readType,
                              bool hasIndices, PoolSpec &spec);

/// The value of a 64-bit signed or signless integer attribute.
std::optional<int64_t> getInt64(Attribute attribute);

/// Creates an op with one result, of a dialect that we do not link.
Value createByName(Emitter &b, StringRef name, Type type,
                   ValueRange operands = {},
                   ArrayRef<NamedAttribute> attributes = {});

/// Completes `results` for the rest of those of `op`. Any of them that is used
/// can only be a none, which the op `noneName` makes.
void appendNones(Emitter &b, Operation *op, SmallVectorImpl<Value> &results,
                 StringRef noneName, ArrayRef<NamedAttribute> attributes = {});

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H
