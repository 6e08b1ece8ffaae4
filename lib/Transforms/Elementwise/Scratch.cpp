//===- Scratch.cpp - Ops that a rewrite may come to need ------------------===//

#include "Transforms/Elementwise/Scratch.h"

using namespace mlir;
using namespace mlir::pool;

Scratch::Scratch(Location loc)
    : builder(buildIn(block, loc)), b(builder, loc) {}

ModuleOp Scratch::createModule() {
  return ModuleOp::create(builder, b.getLoc());
}

Value Scratch::copy(Emitter &into, Value value) {
  Operation *op = value.getDefiningOp();
  if (op && op->getBlock() == &block && !copies.contains(value)) {
    op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        copy(into, operand);
    });
    into.clone(*op, copies);
  }
  return copies.lookupOrDefault(value);
}

void Scratch::commit(Emitter &into, ScalarMap &map) {
  for (Value &input : map.inputs)
    input = copy(into, input);
}
