//===- PlaceTensors.cpp - Which tensors may share a buffer ----------------===//

#include "Analysis/Motion.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/SubsetOpInterface.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLPLACETENSORS
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// How many ops that write one tensor in turn, or read it, are analyzed
/// together.
static constexpr int64_t kMaxChain = 12;

/// CSE makes one `tensor.empty` of all that have one shape. This gives each op
/// that fills it one of its own. Slices of it stay together, as they may be put
/// back.
static void giveEachUserItsOwn(tensor::EmptyOp empty) {
  DenseMap<Operation *, Value> copies;
  for (OpOperand &use : llvm::make_early_inc_range(empty->getUses())) {
    Operation *user = empty->getBlock()->findAncestorOpInBlock(*use.getOwner());
    if (!user || isa<tensor::TensorDialect>(user->getDialect()))
      continue;
    Value &copy = copies[user];
    if (!copy)
      copy = OpBuilder(user).clone(*empty)->getResult(0);
    use.set(copy);
  }
  if (empty->use_empty())
    empty.erase();
}

/// The destination of `store`, for `user` to write into instead of `empty`.
/// Null if the program could notice.
static Value takeDestination(RewriterBase &rewriter,
                             SubsetInsertionOpInterface store,
                             tensor::EmptyOp empty, Operation *user) {
  if (!canStoreEarly(store, user))
    return nullptr;
  // This op must write in place, which it cannot while its source is still
  // needed.
  if (isa<bufferization::MaterializeInDestinationOp>(*store) &&
      !hasOneReader(store.getSourceOperand().get()))
    return nullptr;
  return bufferization::buildSubsetExtraction(rewriter, store, empty, user);
}

/// Passes `tensor` through its buffer, after which the analysis sees a new one.
static void cutChainAfter(TypedValue<RankedTensorType> tensor) {
  RankedTensorType type = tensor.getType();
  ImplicitLocOpBuilder b(tensor.getLoc(),
                         tensor.getDefiningOp()->getNextNode());
  auto buffer = bufferization::ToBufferOp::create(
      b, MemRefType::get(type.getShape(), type.getElementType()), tensor);
  tensor.replaceAllUsesExcept(
      bufferization::ToTensorOp::create(b, type, buffer, /*restrict=*/true,
                                        /*writeable=*/true),
      buffer);
}

/// Cuts each long chain of ops that write one tensor. One in a loop stays
/// whole, as the loop must be seen to yield the buffer that it took. So does
/// one that starts from a slice, whose buffer is not dense.
static void cutChains(func::FuncOp function) {
  DenseMap<Value, int64_t> lengths;
  for (Operation &op : function.getOps())
    for (Value result : op.getResults()) {
      auto tensor = dyn_cast<TypedValue<RankedTensorType>>(result);
      if (!tensor || tensor.getType().getEncoding() ||
          isa<tensor::ExtractSliceOp>(op))
        continue;
      Value earlier = findEarlierValue(tensor);
      if (earlier && earlier.getDefiningOp() && !lengths.contains(earlier))
        continue;
      int64_t length = lengths.lookup(earlier) + 1;
      lengths[tensor] = length;
      if (length >= kMaxChain && !tensor.use_empty())
        cutChainAfter(tensor);
    }
}

/// The analysis compares each read of a tensor with every other. So where many
/// kernels read one flat `tensor`, each gets a view of its own.
static void spreadReads(tensor::CollapseShapeOp tensor) {
  llvm::MapVector<Operation *, SmallVector<OpOperand *>> kernels;
  for (OpOperand &use : tensor->getUses())
    if (Operation *kernel =
            tensor->getBlock()->findAncestorOpInBlock(*use.getOwner());
        kernel && kernel != use.getOwner() &&
        isa<vector::TransferReadOp>(use.getOwner()))
      kernels[kernel].push_back(&use);
  RankedTensorType type = tensor.getResultType();
  if (llvm::size(kernels) < kMaxChain || type.getRank() != 1)
    return;
  auto run = MemRefType::get(
      type.getShape(), type.getElementType(),
      StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, 1));
  for (auto &[kernel, reads] : kernels) {
    ImplicitLocOpBuilder b(tensor.getLoc(), kernel);
    Operation *buffer = bufferization::ToBufferOp::create(
        b, run, tensor.getResult(), /*read_only=*/true);
    Value view = bufferization::ToTensorOp::create(
        b, type, buffer->getResult(0), /*restrict=*/true);
    for (OpOperand *read : reads)
      read->set(view);
    // This shows that the tensor is needed until the kernel is done.
    b.setInsertionPointAfter(kernel);
    b.clone(*buffer);
  }
}

namespace {
struct PoolPlaceTensorsPass
    : pool::impl::PoolPlaceTensorsBase<PoolPlaceTensorsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<tensor::EmptyOp> empties;
    module.walk([&](tensor::EmptyOp empty) { empties.push_back(empty); });
    llvm::for_each(empties, giveEachUserItsOwn);
    module.walk([](func::FuncOp function) { cutChains(function); });
    module.walk([](tensor::CollapseShapeOp tensor) { spreadReads(tensor); });
    bufferization::OneShotBufferizationOptions options;
    bufferization::OneShotAnalysisState state(module, options);
    // The analysis would show only this, and slowly. Bufferization refuses a
    // loop that yields another buffer than it took.
    module.walk([&](scf::ForOp loop) {
      for (auto [taken, yielded] :
           llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues()))
        if (isa<TensorType>(taken.getType()))
          state.unionEquivalenceClasses(taken, yielded);
    });
    IRRewriter rewriter(&getContext());
    if (failed(bufferization::eliminateEmptyTensors(rewriter, module, state,
                                                    takeDestination)))
      signalPassFailure();
  }
};
} // namespace
