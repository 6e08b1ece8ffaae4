//===- Unregistered.cpp - Pools that nothing verified ---------------------===//

#include "Conversion/ToPoolCommon/Unregistered.h"

using namespace mlir;
using namespace mlir::pool;

LogicalResult pool::verifyStructure(Reason &why, Operation *op,
                                    unsigned numOperands, unsigned minResults,
                                    unsigned maxResults) {
  if (op->getNumOperands() != numOperands)
    return why.invalid() << "has " << op->getNumOperands()
                         << " operands, but takes " << numOperands;
  if (op->getNumResults() < minResults || op->getNumResults() > maxResults) {
    Reason::Stream text = why.invalid() << "has " << op->getNumResults()
                                        << " results, but gives " << minResults;
    return maxResults == minResults ? text : text << " or " << maxResults;
  }
  if (op->getNumRegions() != 0 || op->getNumSuccessors() != 0)
    return why.invalid() << "takes no region and no successor";
  // An unknown op passes for a terminator, but what replaces it would not.
  Operation *parent = op->getParentOp();
  if (!op->getNextNode() && !parent->mightHaveTrait<OpTrait::NoTerminator>())
    return why.invalid() << "ends a block that needs a terminator";
  return success();
}

FailureOr<TensorType> pool::readBuiltinTensor(Reason &why, Type type,
                                              StringRef role) {
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor;
  return why.invalid() << role << " must be a tensor, not " << type;
}

LogicalResult pool::readTensorTypes(Reason &why, Operation *op,
                                    ReadTensorTypeFn readType, bool hasIndices,
                                    PoolEdges &edges) {
  auto read = [&](Value value, StringRef role, TensorType &type) {
    type = readType(why, value.getType(), role).value_or(nullptr);
    return static_cast<bool>(type);
  };
  return success(
      read(op->getOperand(0), "input", edges.input) &&
      read(op->getResult(0), "result", edges.output) &&
      (!hasIndices || read(op->getResult(1), "indices", edges.indices)));
}

std::optional<int64_t> pool::getInt64(Attribute attribute) {
  auto integer = dyn_cast_or_null<IntegerAttr>(attribute);
  if (!integer || !integer.getType().isInteger(64) ||
      integer.getType().isUnsignedInteger())
    return std::nullopt;
  return integer.getValue().getSExtValue();
}

void pool::appendNones(Emitter &b, Operation *op,
                       SmallVectorImpl<Value> &results, StringRef noneName,
                       ArrayRef<NamedAttribute> attributes) {
  for (Value rest : op->getResults().drop_front(results.size()))
    results.push_back(
        rest.use_empty()
            ? Value()
            : createByName(b, noneName, rest.getType(), {}, attributes));
}
