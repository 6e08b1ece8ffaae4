//===- Scratch.h - Ops that a rewrite may come to need ----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SCRATCH_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SCRATCH_H

#include "Support/ScalarMap.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::pool {

/// Holds ops outside the IR, so that a pattern can work out its maps and still
/// decline.
class Scratch {
public:
  explicit Scratch(Location loc);

  Emitter &getEmitter() { return b; }
  /// A module of its own, which lives as long as this does.
  ModuleOp createModule();

  /// Copies to `into` the ops here that the inputs of `map` come from, and has
  /// it read the copies.
  void commit(Emitter &into, ScalarMap &map);

  /// The ops whose assertions were seen to hold, with their results. Nothing
  /// else would ever erase them.
  SmallVector<std::pair<Operation *, DenseElementsAttr>> checked;

private:
  Value copy(Emitter &into, Value value);

  Block block;
  OpBuilder builder;
  Emitter b;
  IRMapping copies;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_SCRATCH_H
