//===- Tensors.cpp - The shapes of tensors, and views of them -------------===//

#include "Support/Tensors.h"
#include "mlir/IR/PatternMatch.h"

#include "Support/Casts.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

using Groups = SmallVector<ReassociationIndices>;

static constexpr Bounds kSizeBounds = {0, kMaxSize};

static RankedTensorType getRankedType(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

ArrayRef<int64_t> pool::getStatedShape(Value tensor) {
  return getRankedType(tensor).getShape();
}

SmallVector<unsigned> pool::getLongDims(ArrayRef<int64_t> shape) {
  return llvm::filter_to_vector(llvm::seq<unsigned>(shape.size()),
                                [&](unsigned dim) { return shape[dim] != 1; });
}

bool pool::differInUnitDims(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
  return llvm::equal(
      getLongDims(lhs), getLongDims(rhs),
      [&](unsigned left, unsigned right) { return lhs[left] == rhs[right]; });
}

SmallVector<Index> pool::getShape(ArrayRef<int64_t> stated) {
  return llvm::map_to_vector(stated, [](int64_t size) {
    return ShapedType::isDynamic(size) ? Index::unknown(kSizeBounds) : size;
  });
}

Index pool::getSize(Emitter *b, Value tensor, unsigned dim) {
  auto type = cast<TensorType>(tensor.getType());
  if (type.hasRank() && !type.isDynamicDim(dim))
    return type.getDimSize(dim);
  if (!b)
    return Index::unknown(kSizeBounds);
  return {b, b->emitOnce<tensor::DimOp>(tensor, b->materialize(Index(dim))),
          kSizeBounds};
}

SmallVector<Index> pool::getShape(Emitter &b, Value tensor) {
  return llvm::map_to_vector(
      llvm::seq<unsigned>(getRankedType(tensor).getRank()),
      [&](unsigned dim) { return getSize(&b, tensor, dim); });
}

Condition pool::hasShape(Emitter &b, Value tensor, ArrayRef<Index> shape) {
  Condition isSame = true;
  for (auto [size, needed] : llvm::zip_equal(getShape(b, tensor), shape))
    isSame = isSame & size.equals(needed);
  return isSame;
}

Index pool::readIndex(Emitter &b, OpFoldResult number) {
  if (auto value = dyn_cast<Value>(number))
    return {&b, value, kSizeBounds};
  return *getConstantIntValue(number);
}

RankedTensorType pool::getTensorType(ArrayRef<Index> shape, Type elementType) {
  auto state = [](Index size) {
    return size.getConstant().value_or(ShapedType::kDynamic);
  };
  return RankedTensorType::get(llvm::map_to_vector(shape, state), elementType);
}

Value pool::emptyTensor(Emitter &b, ArrayRef<Index> shape, Type elementType) {
  return tensor::EmptyOp::create(b, b.getMixed(shape), elementType);
}

Value pool::castTensor(Emitter &b, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(b, type, tensor);
}

/// Groups `rank` dimensions so that the `count` from `first` on are together.
static Groups groupDims(int64_t rank, int64_t first, int64_t count) {
  Groups groups;
  for (int64_t dim : llvm::seq(rank)) {
    if (dim <= first || dim >= first + count)
      groups.emplace_back();
    groups.back().push_back(dim);
  }
  return groups;
}

static Value collapse(Emitter &b, Value tensor, const Groups &groups) {
  if (groups.size() == getRankedType(tensor).getShape().size())
    return tensor;
  return tensor::CollapseShapeOp::create(b, tensor, groups);
}

static Value expand(Emitter &b, Value tensor, const Groups &groups,
                    ArrayRef<Index> shape) {
  RankedTensorType type = getTensorType(shape, getElementTypeOrSelf(tensor));
  // The op wants each merged dimension exactly as static as its parts.
  Value merged = castTensor(
      b, tensor, tensor::CollapseShapeOp::inferCollapsedType(type, groups));
  if (groups.size() == shape.size())
    return merged;
  return tensor::ExpandShapeOp::create(b, type, merged, groups,
                                       b.getMixed(shape));
}

Value pool::mergeDims(Emitter &b, Value tensor, unsigned first,
                      unsigned count) {
  return collapse(b, tensor,
                  groupDims(getRankedType(tensor).getRank(), first, count));
}

Value pool::splitDim(Emitter &b, Value tensor, unsigned first,
                     ArrayRef<Index> shape) {
  size_t count = shape.size() - getRankedType(tensor).getRank() + 1;
  if (llvm::count_if(shape.slice(first, count),
                     [](Index size) { return !size.getConstant(); }) < 2)
    return expand(b, tensor, groupDims(shape.size(), first, count), shape);

  // Stock passes lower no `expand_shape` into two dynamic sizes, and a
  // `reshape` only if its sizes are integers rather than indices.
  Value sizes = tensor::FromElementsOp::create(
      b, llvm::map_to_vector(shape, [&](Index size) {
        return convert(b, size, b.getI64Type());
      }));
  return tensor::ReshapeOp::create(
      b, getTensorType(shape, getElementTypeOrSelf(tensor)), tensor, sizes);
}

/// Groups each dimension of size 1 with a larger one, if there is any.
static Groups groupUnitDims(ArrayRef<Index> shape) {
  Groups groups;
  ReassociationIndices pending;
  for (auto [dim, size] : llvm::enumerate(shape)) {
    pending.push_back(dim);
    if (!size.is(1))
      groups.push_back(std::exchange(pending, {}));
  }
  if (!groups.empty())
    llvm::append_range(groups.back(), pending);
  return groups;
}

Value pool::moveUnitDims(Emitter &b, Value tensor, ArrayRef<Index> shape) {
  if (getRankedType(tensor) ==
      getTensorType(shape, getElementTypeOrSelf(tensor)))
    return tensor;
  Groups from = groupUnitDims(getShape(getRankedType(tensor).getShape()));
  return expand(b, collapse(b, tensor, from), groupUnitDims(shape), shape);
}

Value pool::reshapeAs(Emitter &b, Value tensor, ArrayRef<int64_t> stated) {
  if (getStatedShape(tensor) == stated)
    return tensor;
  return moveUnitDims(
      b, tensor,
      alignDims<Index>(getShape(b, tensor), getStatedShape(tensor), stated, 1));
}

static auto filterReaders(Value tensor) {
  return llvm::make_filter_range(tensor.getUsers(), [](Operation *user) {
    return !isa<tensor::DimOp>(user);
  });
}

SmallVector<Operation *> pool::getReaders(Value tensor) {
  return llvm::to_vector(filterReaders(tensor));
}

bool pool::hasOneReader(Value tensor) {
  return llvm::hasSingleElement(filterReaders(tensor));
}

Value pool::skipCast(Value tensor) {
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  return cast && isa<RankedTensorType>(cast.getSource().getType())
             ? skipCast(cast.getSource())
             : tensor;
}

Uses::Uses(Value tensor) {
  // In a graph region, casts can form a cycle.
  SetVector<Value> values;
  values.insert(tensor);
  for (size_t index = 0; index < values.size(); ++index)
    for (OpOperand &use : values[index].getUses()) {
      Operation *user = use.getOwner();
      if (!isa<tensor::CastOp>(user))
        (isa<tensor::DimOp>(user) ? sizes : reads).push_back(&use);
      else if (values.insert(user->getResult(0)))
        casts.push_back(user);
    }
}

void pool::redirectSizes(RewriterBase &rewriter, Value tensor, Value other) {
  for (OpOperand *use : Uses(tensor).sizes)
    rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(other); });
}
