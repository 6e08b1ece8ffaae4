//===- MoveBF16AsBits.cpp - Hiding bf16 from LLVM -------------------------===//

#include "Support/Casts.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLMOVEBF16ASBITS
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static bool holdsBF16(Type type) { return getElementTypeOrSelf(type).isBF16(); }

/// Whether `op` does the same to the bits of a `bf16` as to those of an `i16`.
static bool ignoresBF16(Operation *op) {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    return llvm::none_of(function.getArgumentTypes(), holdsBF16);
  return isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::BitcastOp, LLVM::SelectOp,
             LLVM::ShuffleVectorOp, LLVM::InsertElementOp,
             LLVM::ExtractElementOp, LLVM::ConstantOp, LLVM::PoisonOp,
             LLVM::UndefOp, LLVM::BrOp, LLVM::CondBrOp>(op) ||
         (llvm::none_of(op->getOperandTypes(), holdsBF16) &&
          llvm::none_of(op->getResultTypes(), holdsBF16));
}

static void retype(Value value) {
  if (!holdsBF16(value.getType()))
    return;
  Type bits = IntegerType::get(value.getContext(), 16);
  value.setType(withElementType(value.getType(), bits));
  auto constant = value.getDefiningOp<LLVM::ConstantOp>();
  if (!constant)
    return;
  if (auto real = dyn_cast<FloatAttr>(constant.getValue()))
    constant.setValueAttr(
        IntegerAttr::get(bits, real.getValue().bitcastToAPInt()));
  else if (auto lanes = dyn_cast<DenseElementsAttr>(constant.getValue()))
    constant.setValueAttr(lanes.bitcast(bits));
}

namespace {
struct PoolMoveBF16AsBitsPass
    : pool::impl::PoolMoveBF16AsBitsBase<PoolMoveBF16AsBitsPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>()) {
      WalkResult checked = function.walk([](Operation *op) {
        return ignoresBF16(op) ? WalkResult::advance()
                               : WalkResult::interrupt();
      });
      if (checked.wasInterrupted())
        continue;
      function.walk([](Block *block) {
        llvm::for_each(block->getArguments(), retype);
        for (Operation &op : *block)
          llvm::for_each(op.getResults(), retype);
      });
    }
  }
};
} // namespace
