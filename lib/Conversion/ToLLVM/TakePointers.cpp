//===- TakePointers.cpp - Signatures that C can call directly -------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLTAKEPOINTERS
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// What stands for a `type` among the arguments. Only a buffer of static shape
/// becomes a plain pointer.
static MemRefType getPointerType(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer && buffer.hasStaticShape()
             ? buffer
             : MemRefType::get({}, buffer ? buffer.getElementType() : type);
}

/// The dense buffer of `type` at `pointer`.
static Value viewAs(IRRewriter &rewriter, Value pointer, MemRefType type,
                    ValueRange dynamicSizes) {
  Emitter b(rewriter, pointer.getLoc());
  SmallVector<Index> sizes = getShape(type.getShape());
  auto next = dynamicSizes.begin();
  for (Index &size : sizes)
    if (!size.getConstant())
      size = Index::opaque(b, *next++);
  return viewDense(b, pointer, type, sizes);
}

/// Has what computes `result` write to `pointer`, if that is a buffer of its
/// own, and else copies it.
static void redirect(IRRewriter &rewriter, Value result, Value pointer) {
  OpBuilder::InsertionGuard guard(rewriter);
  Location loc = result.getLoc();
  auto type = dyn_cast<MemRefType>(result.getType());
  if (!type) {
    memref::StoreOp::create(rewriter, loc, result, pointer);
  } else if (auto alloc =
                 skipReshapes(result).getDefiningOp<memref::AllocOp>()) {
    rewriter.setInsertionPoint(alloc);
    rewriter.replaceOp(alloc, viewAs(rewriter, pointer, alloc.getType(),
                                     alloc.getDynamicSizes()));
  } else {
    SmallVector<Value> sizes;
    for (int64_t dim : llvm::seq(type.getRank()))
      if (type.isDynamicDim(dim))
        sizes.push_back(memref::DimOp::create(rewriter, loc, result, dim));
    memref::CopyOp::create(rewriter, loc, result,
                           viewAs(rewriter, pointer, type, sizes));
  }
}

/// Turns the results into the last arguments, but for a lone scalar.
static void takeResults(IRRewriter &rewriter, func::FuncOp function) {
  bool hasLoneScalar =
      llvm::count_if(function.getResultTypes(),
                     std::not_fn(llvm::IsaPred<MemRefType>)) == 1;
  BitVector isTaken(function.getNumResults());
  unsigned first = function.getNumArguments();
  auto attributes =
      rewriter.getDictionaryAttr({{"llvm.noalias", rewriter.getUnitAttr()},
                                  {kUnaliased, rewriter.getUnitAttr()}});
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    isTaken[index] = isa<MemRefType>(type) || !hasLoneScalar;
    if (isTaken[index])
      (void)function.insertArgument(function.getNumArguments(),
                                    getPointerType(type), attributes,
                                    function.getLoc());
  }
  function.walk([&](func::ReturnOp exit) {
    rewriter.setInsertionPoint(exit);
    for (auto [count, index] : llvm::enumerate(isTaken.set_bits()))
      redirect(rewriter, exit.getOperand(index),
               function.getArgument(first + count));
    exit->eraseOperands(isTaken);
  });
  (void)function.eraseResults(isTaken);
}

/// Turns the argument `index` into a pointer that its dynamic sizes follow.
static void takeSizes(IRRewriter &rewriter, func::FuncOp function,
                      unsigned index) {
  BlockArgument buffer = function.getArgument(index);
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || type.hasStaticShape())
    return;
  size_t count = type.getNumDynamicDims();
  for (size_t left = count; left > 0; --left)
    (void)function.insertArgument(index + 1, rewriter.getIndexType(), {},
                                  buffer.getLoc());
  (void)function.insertArgument(index + 1, getPointerType(type),
                                function.getArgAttrDict(index),
                                buffer.getLoc());
  rewriter.setInsertionPointToStart(&function.front());
  buffer.replaceAllUsesWith(
      viewAs(rewriter, function.getArgument(index + 1), type,
             function.getArguments().slice(index + 2, count)));
  (void)function.eraseArgument(index);
}

namespace {
struct PoolTakePointersPass
    : pool::impl::PoolTakePointersBase<PoolTakePointersPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      for (unsigned index :
           llvm::reverse(llvm::seq(function.getNumArguments())))
        takeSizes(rewriter, function, index);
      takeResults(rewriter, function);
      function->removeAttr("llvm.emit_c_interface");
      function->setAttr("llvm.bareptr", rewriter.getUnitAttr());
    }
  }
};
} // namespace
