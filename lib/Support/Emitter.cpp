//===- Emitter.cpp - A builder for one pool's lowering --------------------===//

#include "Support/Emitter.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Type pool::withElementType(Type type, Type elementType) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return shaped.clone(elementType);
  return elementType;
}

Emitter::Emitter(OpBuilder &builder, Location loc)
    : ImplicitLocOpBuilder(loc, builder),
      homeBlock(builder.getInsertionBlock()) {
  if (getInsertionPoint() != homeBlock->begin())
    lastConstant = predecessor = &*std::prev(getInsertionPoint());
}

Value Emitter::constant(Type type, TypedAttr scalar) {
  TypedAttr attribute = scalar;
  if (auto vector = dyn_cast<VectorType>(type);
      vector && scalar.getType() != type)
    attribute = DenseElementsAttr::get(vector, scalar);
  Value &value = constants[attribute];
  if (!value) {
    InsertionGuard guard(*this);
    if (lastConstant)
      setInsertionPointAfter(lastConstant);
    else
      setInsertionPointToStart(homeBlock);
    lastConstant = arith::ConstantOp::create(*this, attribute);
    value = lastConstant->getResult(0);
  }
  return value;
}

Value Emitter::intConstant(Type type, int64_t value) {
  return constant(type, getIntegerAttr(getElementTypeOrSelf(type), value));
}

Value Emitter::floatConstant(Type type, double value) {
  return constant(type, getFloatAttr(getElementTypeOrSelf(type), value));
}

Value Emitter::shareIfConstant(Value value) {
  if (auto op = value.getDefiningOp<arith::ConstantOp>())
    return constant(op.getType(), op.getValue());
  return value;
}

Value Emitter::resize(Value value, Type elementType, bool isUnsigned) {
  Type type = withElementType(value.getType(), elementType);
  if (type == value.getType())
    return value;
  bool widens = elementType.getIntOrFloatBitWidth() >
                getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  if (isa<FloatType>(elementType))
    return widens ? emit<arith::ExtFOp>(type, value)
                  : emit<arith::TruncFOp>(type, value);
  if (!widens)
    return emit<arith::TruncIOp>(type, value);
  return isUnsigned ? emit<arith::ExtUIOp>(type, value)
                    : emit<arith::ExtSIOp>(type, value);
}

Value Emitter::convert(Index index, Type type) {
  if (isa<FloatType>(type))
    return emit<arith::SIToFPOp>(type, convert(index, getI64Type()));
  return emit<arith::IndexCastOp>(type, materialize(index));
}

Value Emitter::compare(arith::CmpIPredicate predicate, Index lhs, Index rhs) {
  Value left = materialize(lhs);
  return emit<arith::CmpIOp>(predicate, left, materialize(rhs));
}

Value Emitter::materialize(Index index) {
  if (!index.base)
    return intConstant(getIndexType(), index.offset);
  if (index.offset == 0)
    return index.base;
  Value &sum = sums[{index.base, index.offset}];
  if (!sum) {
    Value offset = intConstant(getIndexType(), index.offset);
    // Next to its base, the sum dominates every later use.
    InsertionGuard guard(*this);
    setInsertionPointAfterValue(index.base);
    sum = arith::AddIOp::create(*this, index.base, offset);
  }
  return sum;
}

SmallVector<Value> Emitter::materialize(ArrayRef<Index> indices) {
  return llvm::map_to_vector(indices,
                             [&](Index index) { return materialize(index); });
}

SmallVector<OpFoldResult> Emitter::getMixed(ArrayRef<Index> indices) {
  return llvm::map_to_vector(indices, [&](Index index) -> OpFoldResult {
    if (std::optional<int64_t> constant = index.getConstant())
      return getIndexAttr(*constant);
    return materialize(index);
  });
}

SmallVector<Index> Emitter::wrap(ValueRange values) {
  return llvm::map_to_vector(values,
                             [&](Value value) { return Index(*this, value); });
}

SmallVector<Index> Emitter::getShape(Value tensor) {
  SmallVector<Index> shape;
  for (int64_t size : cast<RankedTensorType>(tensor.getType()).getShape()) {
    if (ShapedType::isDynamic(size)) {
      Value axis = materialize(static_cast<int64_t>(shape.size()));
      shape.emplace_back(*this, tensor::DimOp::create(*this, tensor, axis));
    } else {
      shape.emplace_back(size);
    }
  }
  return shape;
}

Value Emitter::emptyTensor(ArrayRef<Index> shape, Type elementType) {
  return tensor::EmptyOp::create(*this, getMixed(shape), elementType);
}

Value Emitter::castTensor(Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(*this, type, tensor);
}

/// Groups `rank` axes so that `first` and the next one are together.
static SmallVector<ReassociationIndices> pairAxes(int64_t rank, int64_t first) {
  SmallVector<ReassociationIndices> groups;
  for (int64_t axis : llvm::seq(rank)) {
    if (axis != first + 1)
      groups.emplace_back();
    groups.back().push_back(axis);
  }
  return groups;
}

Value Emitter::mergeAxes(Value tensor, unsigned first) {
  int64_t rank = cast<RankedTensorType>(tensor.getType()).getRank();
  return tensor::CollapseShapeOp::create(*this, tensor, pairAxes(rank, first));
}

static Value splitByCopying(Emitter &b, Value tensor, unsigned first,
                            ArrayRef<Index> shape, RankedTensorType type) {
  SmallVector<Value> dynamicSizes;
  for (Index size : shape)
    if (!size.getConstant())
      dynamicSizes.push_back(b.materialize(size));
  return tensor::GenerateOp::create(
      b, type, dynamicSizes, [&](OpBuilder &, Location, ValueRange indices) {
        SmallVector<Index> position = b.wrap(indices);
        position[first] =
            position[first] * shape[first + 1] + position[first + 1];
        position.erase(position.begin() + first + 1);
        tensor::YieldOp::create(
            b, tensor::ExtractOp::create(b, tensor, b.materialize(position)));
      });
}

Value Emitter::splitAxis(Value tensor, unsigned first, ArrayRef<Index> shape) {
  auto type = RankedTensorType::get(
      llvm::map_to_vector(shape, [](Index size) { return size.getExtent(); }),
      getElementTypeOrSelf(tensor));
  // Stock passes lower no view that splits an axis into two dynamic sizes.
  if (type.isDynamicDim(first) && type.isDynamicDim(first + 1))
    return splitByCopying(*this, tensor, first, shape, type);
  SmallVector<ReassociationIndices> groups = pairAxes(type.getRank(), first);
  // The op wants the merged axis exactly as static as its parts.
  Value merged = castTensor(
      tensor, tensor::CollapseShapeOp::inferCollapsedType(type, groups));
  return tensor::ExpandShapeOp::create(*this, type, merged, groups,
                                       getMixed(shape));
}

void Emitter::replace(RewriterBase &rewriter, Operation *op,
                      ValueRange results) {
  auto eraseIfUnused = [&](Operation *candidate) {
    if (candidate->getNumRegions() == 0 && candidate->getNumResults() == 1 &&
        candidate->use_empty() &&
        !llvm::is_contained(results, candidate->getResult(0)))
      rewriter.eraseOp(candidate);
  };
  // Backwards, so that users go before what they use.
  for (Operation *next = op->getPrevNode(); next != predecessor;)
    std::exchange(next, next->getPrevNode())
        ->walk<WalkOrder::PostOrder, ReverseIterator>(eraseIfUnused);
  rewriter.replaceOp(op, results);
}
