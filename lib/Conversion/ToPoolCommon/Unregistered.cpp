//===- Unregistered.cpp - Ops that no verifier has seen -------------------===//

#include "Conversion/ToPoolCommon/Unregistered.h"

using namespace mlir;
using namespace mlir::pool;

LogicalResult pool::verifyStructure(Operation *op, unsigned numOperands,
                                    unsigned minResults, unsigned maxResults) {
  if (op->getNumOperands() != numOperands)
    return op->emitOpError() << "has " << op->getNumOperands()
                             << " operands, but takes " << numOperands;
  if (op->getNumResults() < minResults || op->getNumResults() > maxResults) {
    InFlightDiagnostic error = op->emitOpError()
                               << "has " << op->getNumResults()
                               << " results, but gives " << minResults;
    if (maxResults != minResults)
      error << " or " << maxResults;
    return error;
  }
  if (op->getNumRegions() != 0 || op->getNumSuccessors() != 0)
    return op->emitOpError("takes no region and no successor");
  // An unknown op passes for a terminator, but what replaces it would not.
  Operation *parent = op->getParentOp();
  if (!op->getNextNode() && !parent->mightHaveTrait<OpTrait::NoTerminator>())
    return op->emitOpError("ends a block that needs a terminator");
  return success();
}

LogicalResult pool::readTensorTypes(Operation *op, ReadTensorTypeFn readType,
                                    bool hasIndices, PoolSpec &spec) {
  auto read = [&](Value value, StringRef role, TensorType &type) {
    type = readType(op, value.getType(), role).value_or(nullptr);
    return static_cast<bool>(type);
  };
  return success(
      read(op->getOperand(0), "input", spec.input) &&
      read(op->getResult(0), "result", spec.output) &&
      (!hasIndices || read(op->getResult(1), "indices", spec.indices)));
}

std::optional<int64_t> pool::getInt64(Attribute attribute) {
  auto integer = dyn_cast_or_null<IntegerAttr>(attribute);
  if (!integer || !integer.getType().isInteger(64) ||
      integer.getType().isUnsignedInteger())
    return std::nullopt;
  return integer.getValue().getSExtValue();
}

Value pool::createByName(Emitter &b, StringRef name, Type type,
                         ValueRange operands,
                         ArrayRef<NamedAttribute> attributes) {
  OperationState state(b.getLoc(), name, operands, type, attributes);
  return b.OpBuilder::create(state)->getResult(0);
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
