//===- FuseConcats.cpp - A concat after a pool ----------------------------===//
//
// The back ends write a result that is only inserted straight into its place.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Motion.h"
#include "Dialect/Placing.h"
#include "Neighbors/Neighbors.h"
#include "Support/Tensors.h"
#include "Transforms/Patterns.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::pool;

/// Pools, in the order of their block, each with the part of a concat that it
/// gives.
using Writers = llvm::MapVector<Operation *, unsigned>;

/// The pools that can move down to `concat` and write their part of it. Nothing
/// else may read such a part, but for the later of those pools.
static Writers findWriters(Reason &why, Operation *concat) {
  SmallVector<std::pair<Operation *, unsigned>> pools;
  for (OpOperand &part : concat->getOpOperands())
    if (auto pool = skipCast(part.get()).getDefiningOp<PoolOpInterface>();
        pool && pool->getBlock() == concat->getBlock() &&
        pool->isBeforeInBlock(concat))
      pools.emplace_back(pool, part.getOperandNumber());
  llvm::sort(pools, [](auto lhs, auto rhs) {
    return rhs.first->isBeforeInBlock(lhs.first);
  });

  // From the last, so that each op up to the concat is looked at once.
  Writers backwards;
  Operation *clearFrom = concat;
  for (std::pair<Operation *, unsigned> entry : pools) {
    Operation *pool = entry.first;
    if (!canDelayReads(pool, clearFrom)) {
      why.unsupported() << kWriteBetween;
      break;
    }
    clearFrom = pool;
    auto isOwn = [&](OpOperand *read) {
      return read == &concat->getOpOperand(entry.second) ||
             (read->getOperandNumber() == 0 &&
              backwards.contains(read->getOwner()));
    };
    if (pool->getNumResults() == 1 && !isa<DestinationStyleOpInterface>(pool) &&
        llvm::all_of(Uses(pool->getResult(0)).reads, isOwn))
      backwards.insert(entry);
    else if (why.str().empty())
      why.unsupported()
          << "the pool has indices or a destination, or an op other than a "
             "pool of the same concat reads its result";
  }
  Writers writers;
  for (auto entry : llvm::reverse(backwards))
    writers.insert(entry);
  return writers;
}

namespace {
/// Where one operand of a concat lies in its result.
struct Part {
  Value tensor;
  SmallVector<OpFoldResult> offsets, sizes;
};

/// concat(pool(%x), %y) -> insert_slice(pool(%x), insert_slice(%y, empty))
struct SplitConcat : FusionPattern {
  using FusionPattern::FusionPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    std::optional<unsigned> axis = readConcatAxis(op);
    auto isPlain = [](Type type) {
      auto tensor = dyn_cast<RankedTensorType>(type);
      return tensor && !tensor.getEncoding() &&
             !llvm::is_contained(tensor.getShape(), 0);
    };
    if (!axis)
      return rewriter.notifyMatchFailure(op, "it is no concat");
    if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
        !isPlain(op->getResult(0).getType()))
      return leave(rewriter, op,
                   "one of its tensors is empty, unranked or has an encoding");
    Reason why;
    Writers writers = findWriters(why, op);
    if (why.str().empty())
      why.unsupported()
          << "the pool's result is converted or reshaped on its way there";
    if (writers.empty())
      return why.decline(rewriter, op);

    Emitter b(rewriter, op->getLoc());
    auto type = cast<RankedTensorType>(op->getResult(0).getType());
    SmallVector<Index> shape;
    SmallVector<Part> parts = layOut(b, op, *axis, shape);
    // Where the whole is only stored, the parts go straight there.
    Operation *store = findStore(op->getResult(0));
    Value whole = store && canStoreEarly(store, op)
                      ? emitDestination(rewriter, b, store)
                      : emptyTensor(b, shape, type.getElementType());
    SmallVector<OpFoldResult> strides(shape.size(), b.getIndexAttr(1));
    auto insert = [&](const Part &part) {
      whole = tensor::InsertSliceOp::create(b, part.tensor, whole, part.offsets,
                                            part.sizes, strides);
    };
    for (const Part &part : parts)
      if (!writers.contains(part.tensor.getDefiningOp()))
        insert(part);

    // The stand-in for a pool asks for the sizes of its input, which may be an
    // earlier pool's result.
    for (auto [pool, index] : llvm::reverse(writers))
      if (!Uses(pool->getResult(0)).sizes.empty())
        redirectSizes(rewriter, pool->getResult(0),
                      emitStandIn(rewriter, cast<PoolOpInterface>(pool)));
    for (auto [writer, index] : writers) {
      auto pool = cast<PoolOpInterface>(writer);
      Value input = pool.getInput();
      if (auto *earlier = writers.find(skipCast(input).getDefiningOp());
          earlier != writers.end()) {
        const Part &part = parts[earlier->second];
        input = castTensor(b,
                           tensor::ExtractSliceOp::create(
                               b, whole, part.offsets, part.sizes, strides),
                           input.getType());
      }
      rewriter.modifyOpInPlace(pool, [&] {
        pool->setOperand(0, input);
        pool->setLoc(
            noteFused(pool, op, "by writing the pool's result into its part"));
      });
      sinkPool(rewriter, pool, op);
      insert(parts[index]);
    }
    b.replace(rewriter, op, castTensor(b, whole, type));
    return success();
  }

  /// The parts of `concat`, whose result has `shape`.
  static SmallVector<Part> layOut(Emitter &b, Operation *concat, unsigned axis,
                                  SmallVector<Index> &shape) {
    SmallVector<Value> tensors =
        llvm::map_to_vector(concat->getOperands(), skipCast);
    shape = getShape(b, tensors.front());
    SmallVector<Index> offsets(shape.size());
    SmallVector<Part> parts;
    for (Value tensor : tensors) {
      // The parts agree in their other sizes, which a back end can see only if
      // they are the same values.
      SmallVector<Index> sizes = getShape(b, tensor);
      for (auto [dim, size] : llvm::enumerate(sizes))
        if (dim != axis && !size.getConstant() && !shape[dim].getConstant())
          size = shape[dim];
      parts.push_back({tensor, b.getMixed(offsets), b.getMixed(sizes)});
      offsets[axis] = offsets[axis] + sizes[axis];
    }
    shape[axis] = offsets[axis];
    for (auto [size, stated] :
         llvm::zip_equal(shape, getShape(getStatedShape(concat->getResult(0)))))
      if (stated.getConstant())
        size = stated;
    return parts;
  }
};
} // namespace

void pool::populateConcatPatterns(RewritePatternSet &patterns, bool explain) {
  patterns.add<SplitConcat>(patterns.getContext(), explain);
}
