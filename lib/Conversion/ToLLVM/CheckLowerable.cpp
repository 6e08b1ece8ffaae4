//===- CheckLowerable.cpp - The ops that the way to LLVM cannot take ------===//
//
// The stock passes would stop at the first such op, and not say what to do.
//
//===----------------------------------------------------------------------===//

#include "Support/ByName.h"
#include "Support/Sources.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLCHECKLOWERABLE
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Whether `op` is a TOSA pool that upstream's lowering refuses.
static bool isBeyondUpstream(Operation *op) {
  if (!hasName(op, "tosa.avg_pool2d"))
    return hasName(op, "tosa.avg_pool2d_adaptive") ||
           hasName(op, "tosa.max_pool2d_adaptive");
  auto input = cast<ShapedType>(op->getOperand(0).getType());
  return !input.hasRank() ||
         ShapedType::isDynamicShape(input.getShape().drop_front());
}

static bool cannotBufferize(Operation *op) {
  return bufferization::hasTensorSemantics(op) &&
         !isa<bufferization::BufferizableOpInterface>(op) &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

/// What the user can do about `op`, or empty if it is no pool.
static std::string findRemedy(Operation *op) {
  if (isa_and_nonnull<PoolDialect>(op->getDialect()))
    return "convert-pool-to-linalg and convert-pool-to-vector lower it";
  std::optional<SourceOp> pool = SourceOp::find(op);
  return pool && pool->objection.empty() ? pool->describeReaders() : "";
}

namespace {
struct PoolCheckLowerablePass
    : pool::impl::PoolCheckLowerableBase<PoolCheckLowerablePass> {
  using Base::Base;

  void runOnOperation() override {
    llvm::MapVector<OperationName, Operation *> firstOfEach;
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->isRegistered() && !isa<PoolDialect>(op->getDialect()) &&
          !isBeyondUpstream(op) && !(bufferizesNext && cannotBufferize(op)))
        return WalkResult::advance();
      firstOfEach.try_emplace(op->getName(), op);
      return WalkResult::skip();
    });
    // The pools go first, as lowering them may take the others with them.
    for (bool isOther : {false, true})
      for (auto [name, op] : firstOfEach) {
        if (findRemedy(op).empty() != isOther)
          continue;
        emitError(op->getLoc())
            << "pool-lower-to-llvm cannot take '" << name << "'; "
            << (isOther ? "lower it to MLIR's own dialects first"
                        : findRemedy(op));
        signalPassFailure();
      }
  }
};
} // namespace
