//===- InlineScopes.cpp - The bodies of parallel loops --------------------===//

#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLINLINESCOPES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

namespace {
struct PoolInlineScopesPass
    : pool::impl::PoolInlineScopesBase<PoolInlineScopesPass> {
  void runOnOperation() override {
    getOperation()->walk([](memref::AllocaScopeOp scope) {
      IRRewriter rewriter(scope);
      Operation *exit = scope.getBody()->getTerminator();
      Value stack = LLVM::StackSaveOp::create(
          rewriter, scope.getLoc(), rewriter.getType<LLVM::LLVMPointerType>());
      rewriter.inlineBlockBefore(scope.getBody(), scope);
      LLVM::StackRestoreOp::create(rewriter, scope.getLoc(), stack);
      rewriter.replaceOp(scope, exit->getOperands());
      rewriter.eraseOp(exit);
    });
  }
};
} // namespace
