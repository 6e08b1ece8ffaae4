//===- Bridges.cpp - Between Torch's values and builtin ones --------------===//

#include "Conversion/TorchToPool/Bridges.h"

#include "Support/ByName.h"

using namespace mlir;
using namespace mlir::pool;

bool pool::isBridge(Operation *op, StringRef name) {
  return hasName(op, name) && op->getNumOperands() == 1 &&
         op->getNumResults() == 1 && op->getNumRegions() == 0 &&
         op->getNextNode();
}

Value pool::findBuiltin(Value value, Type type) {
  Operation *producer = value.getDefiningOp();
  if (isBridge(producer, type.isInteger() ? kFromI64 : kFromBuiltinTensor) &&
      producer->getOperand(0).getType() == type)
    return producer->getOperand(0);
  return nullptr;
}

Value pool::toBuiltin(Emitter &b, Value value, Type type) {
  if (Value builtin = findBuiltin(value, type))
    return builtin;
  return createByName(b, type.isInteger() ? kToI64 : kToBuiltinTensor, type,
                      value);
}
