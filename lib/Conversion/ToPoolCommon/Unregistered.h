//===- Unregistered.h - Pools that nothing verified -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H

#include "Conversion/ToPoolCommon/PoolBuilder.h"
#include "Support/ByName.h"

namespace mlir::pool {

/// Checks that `op` is a plain op with `numOperands` operands and from
/// `minResults` to `maxResults` results.
LogicalResult verifyStructure(Reason &why, Operation *op, unsigned numOperands,
                              unsigned minResults, unsigned maxResults);

/// Reads the type of the operand or result `role`.
using ReadTensorTypeFn = FailureOr<TensorType> (*)(Reason &, Type,
                                                   StringRef role);

/// The `ReadTensorTypeFn` of a source that has builtin tensors.
FailureOr<TensorType> readBuiltinTensor(Reason &why, Type type, StringRef role);

/// Reads the types of the first operand and of the results into `edges`.
LogicalResult readTensorTypes(Reason &why, Operation *op,
                              ReadTensorTypeFn readType, bool hasIndices,
                              PoolEdges &edges);

/// The value of a 64-bit signed or signless integer attribute.
std::optional<int64_t> getInt64(Attribute attribute);

/// Completes `results` for the rest of those of `op`. Any of them that is used
/// can only be a none, which the op `noneName` makes.
void appendNones(Emitter &b, Operation *op, SmallVectorImpl<Value> &results,
                 StringRef noneName, ArrayRef<NamedAttribute> attributes = {});

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_UNREGISTERED_H
