//===- UseStack.cpp - Functions with no heap ------------------------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLUSESTACK
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Has what computes `result` write to `pointer`, if that is a buffer of its
/// own, and else copies it.
static void redirect(IRRewriter &rewriter, Value result, Value pointer) {
  auto alloc = skipReshapes(result).getDefiningOp<memref::AllocOp>();
  if (!alloc || !alloc.getType().hasStaticShape()) {
    memref::CopyOp::create(rewriter, result.getLoc(), result, pointer);
    return;
  }
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(alloc);
  MemRefType type = alloc.getType();
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      alloc, type, pointer, /*offset=*/0, type.getShape(),
      type.getStridesAndOffset().first);
}

/// Turns each result that is a buffer into a last argument.
static void takeResults(IRRewriter &rewriter, func::FuncOp function) {
  BitVector isBuffer(function.getNumResults());
  unsigned first = function.getNumArguments();
  auto noAlias = rewriter.getDictionaryAttr(
      rewriter.getNamedAttr("llvm.noalias", rewriter.getUnitAttr()));
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    isBuffer[index] = isa<MemRefType>(type);
    if (isBuffer[index])
      (void)function.insertArgument(function.getNumArguments(), type, noAlias,
                                    function.getLoc());
  }
  function.walk([&](func::ReturnOp exit) {
    rewriter.setInsertionPoint(exit);
    for (auto [count, index] : llvm::enumerate(isBuffer.set_bits()))
      redirect(rewriter, exit.getOperand(index),
               function.getArgument(first + count));
    exit->eraseOperands(isBuffer);
  });
  (void)function.eraseResults(isBuffer);
}

/// The most bytes that `alloc` takes. A tile's buffer has a dynamic size with a
/// static bound.
static FailureOr<int64_t> findMostBytes(memref::AllocOp alloc) {
  SmallVector<int64_t> shape(alloc.getType().getShape());
  auto next = alloc.getDynamicSizes().begin();
  for (int64_t &size : shape) {
    if (!ShapedType::isDynamic(size))
      continue;
    FailureOr<int64_t> bound = ValueBoundsConstraintSet::computeConstantBound(
        presburger::BoundType::UB, *next++, /*stopCondition=*/nullptr,
        /*closedUB=*/true);
    if (failed(bound) || !llvm::isUInt<20>(*bound))
      return failure();
    size = *bound;
  }
  return countBytes(alloc.getType().clone(shape));
}

/// Moves every allocation to the start of the stack frame, so that none in a
/// loop adds up.
static LogicalResult moveToStack(IRRewriter &rewriter, func::FuncOp function,
                                 int64_t limit) {
  int64_t room = limit;
  if (auto scratch =
          dyn_cast_or_null<IntegerAttr>(function->removeAttr(kScratchBytes)))
    room += scratch.getInt();
  WalkResult walked = function.walk([&](memref::AllocOp alloc) -> WalkResult {
    FailureOr<int64_t> bytes = findMostBytes(alloc);
    if (failed(bytes))
      return emitError(alloc.getLoc())
             << "a buffer of the type " << alloc.getType()
             << " has no static bound on its size, which bare-metal needs; "
                "state the sizes, or lower without bare-metal";
    room -= *bytes;
    if (room < 0)
      return emitError(alloc.getLoc())
             << "a buffer of " << *bytes << " bytes, " << alloc.getType()
             << ", takes '" << function.getName()
             << "' past stack-bytes=" << limit
             << "; fuse or tile the ops around it, split the function there, "
                "or raise stack-bytes";
    rewriter.setInsertionPointToStart(&function.front());
    // An alignment of 16 suits any element.
    Value memory = memref::AllocaOp::create(
        rewriter, alloc.getLoc(), MemRefType::get(*bytes, rewriter.getI8Type()),
        rewriter.getI64IntegerAttr(16));
    Value start = arith::ConstantOp::create(rewriter, alloc.getLoc(),
                                            rewriter.getIndexAttr(0));
    rewriter.setInsertionPoint(alloc);
    rewriter.replaceOpWithNewOp<memref::ViewOp>(alloc, alloc.getType(), memory,
                                                start, alloc.getDynamicSizes());
    return WalkResult::advance();
  });
  return failure(walked.wasInterrupted());
}

namespace {
struct PoolUseStackPass : pool::impl::PoolUseStackBase<PoolUseStackPass> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      takeResults(rewriter, function);
      if (failed(moveToStack(rewriter, function, bytes)))
        signalPassFailure();
      function->removeAttr("llvm.emit_c_interface");
      function->setAttr("llvm.bareptr", rewriter.getUnitAttr());
      // The kernels are unrolled as far as pays, and LLVM would go on to many
      // times their size.
      function->setAttr("passthrough",
                        rewriter.getStrArrayAttr({"nounwind", "optsize"}));
    }
  }
};
} // namespace
