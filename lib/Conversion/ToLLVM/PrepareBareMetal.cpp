//===- PrepareBareMetal.cpp - Functions that are to take plain pointers ---===//

#include "Conversion/ToLLVM/SizeFunction.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLPREPAREBAREMETAL
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// Whether a plain pointer, with its dynamic sizes, can stand for a `type`.
static bool fitsPointer(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return !isa<UnrankedTensorType, UnrankedMemRefType>(type) &&
         (!buffer || buffer.getLayout().isIdentity());
}

static LogicalResult verifySignature(func::FuncOp function) {
  for (auto [role, types] : {std::pair("argument", function.getArgumentTypes()),
                             std::pair("result", function.getResultTypes())})
    for (auto [index, type] : llvm::enumerate(types))
      if (!fitsPointer(type))
        return emitError(function.getLoc())
               << role << " " << index << " of '" << function.getName()
               << "' has the type " << type
               << ", but a plain pointer needs a rank and a dense layout; "
                  "state "
                  "its sizes, as tosa-pool-compile's --shape does";
  return success();
}

static LogicalResult prepare(func::FuncOp function, SymbolTable &symbols) {
  WalkResult walked = function.walk([](func::CallOp call) -> WalkResult {
    return call.emitOpError()
           << "calls '" << call.getCallee()
           << "', which has no body or is recursive; with plain pointers every "
              "call must be inlined, so do that step outside";
  });
  if (walked.wasInterrupted() || failed(verifySignature(function)))
    return failure();
  constexpr StringLiteral kWritable = "bufferization.writable";
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()) &&
        !function.getArgAttr(argument.getArgNumber(), kWritable))
      function.setArgAttr(argument.getArgNumber(), kWritable,
                          BoolAttr::get(function.getContext(), false));
  return addSizeFunction(function, symbols);
}

namespace {
struct PoolPrepareBareMetalPass
    : pool::impl::PoolPrepareBareMetalBase<PoolPrepareBareMetalPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (func::FuncOp function :
         llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      if (!function.isExternal() && failed(prepare(function, symbols)))
        signalPassFailure();
  }
};
} // namespace
