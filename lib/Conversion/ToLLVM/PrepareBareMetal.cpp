//===- PrepareBareMetal.cpp - What firmware cannot have -------------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLPREPAREBAREMETAL
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Whether a plain pointer can stand for a value of `type`.
static bool fitsPointer(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return !isa<TensorType, BaseMemRefType>(type) ||
         (cast<ShapedType>(type).hasStaticShape() &&
          (!buffer || buffer.getLayout().isIdentity()));
}

static LogicalResult verifySignature(func::FuncOp function) {
  for (auto [role, types] : {std::pair("argument", function.getArgumentTypes()),
                             std::pair("result", function.getResultTypes())})
    for (auto [index, type] : llvm::enumerate(types))
      if (!fitsPointer(type))
        return emitError(function.getLoc())
               << role << " " << index << " of '" << function.getName()
               << "' has the type " << type
               << ", but bare-metal needs a static shape and a dense layout; "
                  "state its sizes, or lower without bare-metal";
  return success();
}

static bool callsLibrary(Operation *op) {
  using namespace math;
  return isa<func::CallOp>(op) ||
         (isa_and_nonnull<MathDialect>(op->getDialect()) &&
          !isa<AbsFOp, AbsIOp, CeilOp, CopySignOp, CountLeadingZerosOp,
               CountTrailingZerosOp, CtPopOp, FloorOp, FmaOp, RoundOp,
               RoundEvenOp, RsqrtOp, SqrtOp, TruncOp>(op));
}

static LogicalResult prepare(func::FuncOp function) {
  if (failed(verifySignature(function)))
    return failure();
  Builder b(function.getContext());
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()) &&
        !function.getArgAttr(argument.getArgNumber(), "bufferization.writable"))
      function.setArgAttr(argument.getArgNumber(), "bufferization.writable",
                          b.getBoolAttr(false));

  int64_t scratch = 0;
  WalkResult walked = function.walk([&](Operation *op) -> WalkResult {
    if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op);
        alloc && alloc.getType().hasStaticShape())
      scratch += countBytes(alloc.getType());
    if (callsLibrary(op))
      return op->emitOpError(
          "needs a function that bare-metal code does not have; do that step "
          "outside, or lower without bare-metal");
    return WalkResult::advance();
  });
  function->setAttr(kScratchBytes, b.getI64IntegerAttr(scratch));
  return failure(walked.wasInterrupted());
}

namespace {
struct PoolPrepareBareMetalPass
    : pool::impl::PoolPrepareBareMetalBase<PoolPrepareBareMetalPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal() && failed(prepare(function)))
        signalPassFailure();
  }
};
} // namespace
