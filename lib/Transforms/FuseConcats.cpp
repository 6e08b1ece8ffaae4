//===- FuseConcats.cpp - A concat after a pool ----------------------------===//
//
// The back ends write a result that is only inserted straight into its place.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Stores.h"
#include "Neighbors/Neighbors.h"
#include "Support/Explain.h"
#include "Support/Tensors.h"
#include "Transforms/Patterns.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::pool;

/// The pool that gives `part`, if nothing else reads it.
static PoolOpInterface findOwnPool(Value part) {
  return hasOneReader(part) && hasOneReader(skipCast(part))
             ? skipCast(part).getDefiningOp<PoolOpInterface>()
             : nullptr;
}

namespace {
/// concat(pool(%x), %y) -> insert_slice(%y, insert_slice(pool(%x), empty))
struct SplitConcat : RewritePattern {
  explicit SplitConcat(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<unsigned> axis = readConcatAxis(op);
    auto isPlain = [](Type type) {
      auto tensor = dyn_cast<RankedTensorType>(type);
      return tensor && !tensor.getEncoding() &&
             !llvm::is_contained(tensor.getShape(), 0);
    };
    if (!axis || llvm::none_of(op->getOperands(), findOwnPool) ||
        !llvm::all_of(op->getOperandTypes(), isPlain) ||
        !isPlain(op->getResult(0).getType()))
      return rewriter.notifyMatchFailure(op, "it joins no pool's result");

    Emitter b(rewriter, op->getLoc());
    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    SmallVector<Value> parts = llvm::map_to_vector(op->getOperands(), skipCast);
    SmallVector<Index> shape = getShape(b, parts.front()),
                       offsets(shape.size());
    for (Value part : llvm::drop_begin(parts))
      shape[*axis] = shape[*axis] + getSize(&b, part, *axis);
    for (auto [size, stated] :
         llvm::zip_equal(shape, getShape(type.getShape())))
      if (stated.getConstant())
        size = stated;

    // Where the whole is only stored, the parts go straight there.
    Operation *store = findStore(op->getResult(0));
    DominanceInfo dominance;
    auto isKnown = [&](Value value) {
      return dominance.properlyDominates(value, op);
    };
    Value whole =
        store && llvm::all_of(store->getOperands().drop_front(), isKnown)
            ? emitDestination(rewriter, b, store)
            : emptyTensor(b, shape, type.getElementType());
    for (Value part : parts) {
      if (PoolOpInterface pool = findOwnPool(part))
        rewriter.modifyOpInPlace(
            pool, [&] { pool->setLoc(noteFused(pool.getLoc(), "a concat")); });
      // The parts agree in their other sizes, which a back end can see only if
      // they are the same values.
      SmallVector<Index> sizes = getShape(b, part);
      for (auto [dim, size] : llvm::enumerate(sizes))
        if (dim != *axis && !size.getConstant() && !shape[dim].getConstant())
          size = shape[dim];
      whole = tensor::InsertSliceOp::create(
          b, part, whole, b.getMixed(offsets), b.getMixed(sizes),
          b.getMixed(SmallVector<Index>(sizes.size(), 1)));
      offsets[*axis] = offsets[*axis] + sizes[*axis];
    }
    b.replace(rewriter, op, castTensor(b, whole, type));
    return success();
  }
};
} // namespace

void pool::populateConcatPatterns(RewritePatternSet &patterns) {
  patterns.add<SplitConcat>(patterns.getContext());
}
