//===- VerifyLowered.cpp - What no stock pass could lower -----------------===//

#include "TosaPool/Transforms/Passes.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLVERIFYLOWERED
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {

struct PoolVerifyLoweredPass
    : pool::impl::PoolVerifyLoweredBase<PoolVerifyLoweredPass> {
  void runOnOperation() override {
    llvm::MapVector<OperationName, Operation *> firstOfEach;
    getOperation().walk([&](Operation *op) {
      if (!isa<ModuleOp>(op) &&
          !llvm::is_contained({"llvm", "omp"},
                              op->getName().getDialectNamespace()))
        firstOfEach.try_emplace(op->getName(), op);
    });
    // Casts stand around any other op that is left, and only hide the cause.
    if (firstOfEach.size() > 1)
      firstOfEach.erase(OperationName(
          UnrealizedConversionCastOp::getOperationName(), &getContext()));

    for (auto [name, op] : firstOfEach) {
      op->emitOpError("is left: no stock pass lowers it to the LLVM dialect");
      signalPassFailure();
    }
  }
};

} // namespace
