//===- KeepLoopsRolled.cpp - No prologues for vector loops ----------------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLKEEPLOOPSROLLED
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Whether `loop` computes with vectors.
static bool hasVectors(scf::ForOp loop) {
  return loop
      ->walk([](Operation *op) {
        return llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

namespace {
struct PoolKeepLoopsRolledPass
    : pool::impl::PoolKeepLoopsRolledBase<PoolKeepLoopsRolledPass> {
  void runOnOperation() override {
    Builder b(&getContext());
    auto unroll = LLVM::LoopUnrollAttr::get(
        &getContext(), {}, {}, /*runtimeDisable=*/b.getBoolAttr(true), {}, {},
        {}, {});
    auto hints =
        LLVM::LoopAnnotationAttr::get(&getContext(), {}, {}, {}, unroll, {}, {},
                                      {}, {}, {}, {}, {}, {}, {}, {}, {});
    getOperation()->walk([&](scf::ForOp loop) {
      if (!loop->hasAttr("loop_annotation") && hasVectors(loop))
        loop->setAttr("loop_annotation", hints);
    });
  }
};
} // namespace
