//===- PoolBuilder.cpp - A source's pool as a pool op ---------------------===//

#include "Conversion/ToPoolCommon/PoolBuilder.h"

#include "Dialect/Canonicalize.h"
#include "Dialect/Rules.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

FailureOr<PoolBuilder> PoolBuilder::check(Reason &why, Operation *source,
                                          const SourcePool &pool) {
  PoolBuilder builder(source, pool.edges);
  if (failed(builder.checkElements(why, pool.spec)) ||
      failed(builder.checkShapes(why, pool.spec)) ||
      failed(builder.checkIndices(why, pool.spec)))
    return failure();
  return builder;
}

LogicalResult PoolBuilder::checkElements(Reason &why, PoolSpec spec) const {
  Type in = edges.input.getElementType(), out = edges.output.getElementType();
  for (Type type : {in, out})
    if (!canCastToStorage(type))
      return why.unsupported()
             << "element type " << type
             << " is not supported: quant.scast needs signless storage, "
                "spelled as in i8 or u8";
  if (getStorageType(in) != getStorageType(out) ||
      hasUnsignedStorage(in) != hasUnsignedStorage(out))
    return why.invalid() << "result element type " << out
                         << " differs from the input's " << in;
  spec.setUnsigned(hasUnsignedStorage(in) && !spec.before);
  return verifyElements(why, spec,
                        spec.before.getResultType(getStorageType(in)));
}

FailureOr<SmallVector<Index>>
PoolBuilder::getBatchedShape(Reason &why, const PoolSpec &spec, TensorType type,
                             StringRef role) const {
  size_t numAxes = spec.window.axes.size();
  if (failed(verifyNoEncoding(why, type)))
    return failure();
  SmallVector<int64_t> shape(numAxes + 2, ShapedType::kDynamic);
  if (!edges.hasBatch)
    shape.front() = 1;
  if (type.hasRank()) {
    if (failed(verifyRank(why, role, type.getRank(), numAxes, edges.hasBatch)))
      return failure();
    llvm::copy(type.getShape(), shape.end() - type.getRank());
  }
  return getShape(shape);
}

/// The type of `tensor` from before a cast that hides its rank.
static RankedTensorType findHiddenType(Value tensor) {
  auto hiding = tensor.getDefiningOp<tensor::CastOp>();
  return hiding ? dyn_cast<RankedTensorType>(hiding.getSource().getType())
                : nullptr;
}

LogicalResult PoolBuilder::checkShapes(Reason &why, const PoolSpec &spec) {
  RankedTensorType hidden = findHiddenType(source->getOperand(0));
  if (failed(verifyWindow(why, spec.window)) ||
      (hidden && failed(getBatchedShape(why, spec, hidden, "input"))))
    return failure();
  FailureOr<SmallVector<Index>> input =
      getBatchedShape(why, spec, edges.input, "input");
  if (failed(input))
    return failure();
  FailureOr<SmallVector<Index>> output =
      getBatchedShape(why, spec, edges.output, "result");
  if (succeeded(output))
    output = verifyShapes(why, spec, *input, *output);
  if (failed(output))
    return failure();
  inputShape = *input;
  outputShape = *output;
  return success();
}

bool PoolBuilder::hasFlatIndices() const {
  return edges.allowsFlatIndices && edges.indices.hasRank() &&
         edges.indices.getRank() == 1;
}

LogicalResult PoolBuilder::checkIndices(Reason &why, const PoolSpec &spec) {
  if (!edges.indices)
    return success();
  Type index = edges.indices.getElementType();
  if (!index.isInteger(64))
    return why.invalid() << "indices have element type " << index
                         << ", but must be 'i64'";

  if (hasFlatIndices()) {
    if (edges.indices.hasStaticShape() &&
        !getProduct(outputShape).is(edges.indices.getDimSize(0)))
      return why.invalid()
             << "indices are typed flat with " << edges.indices.getDimSize(0)
             << " elements, which does not follow from the shape of "
             << getTensorType(outputShape, edges.output.getElementType());
    return verifyNoEncoding(why, edges.indices);
  }

  FailureOr<SmallVector<Index>> stated =
      getBatchedShape(why, spec, edges.indices, "the indices' type");
  if (failed(stated))
    return failure();
  for (auto [size, indexSize] : llvm::zip_equal(outputShape, *stated)) {
    if (!size.getConstant())
      size = indexSize;
    else if (indexSize.getConstant() && !(size - indexSize).is(0))
      return why.invalid() << "indices have type " << edges.indices
                           << ", but must have the shape of the values: they "
                              "state a size of "
                           << *indexSize.getConstant()
                           << " where the values have " << *size.getConstant();
  }
  return verifyShapes(why, spec, inputShape, outputShape);
}

/// Nothing may ask an unranked tensor for a size before this.
static void requireRank(Emitter &b, Value tensor, int64_t rank) {
  if (cast<TensorType>(tensor.getType()).hasRank() || findHiddenType(tensor))
    return;
  Index actual(&b, tensor::RankOp::create(b, tensor));
  // A message is constant, so each likely rank has its own.
  constexpr int64_t kMaxNamedRank = 6;
  for (int64_t wrong : llvm::seq_inclusive<int64_t>(0, kMaxNamedRank))
    if (wrong != rank)
      requireAtRunTime(b, !actual.equals(wrong),
                       "input has rank " + Twine(wrong) +
                           ", but must have rank " + Twine(rank));
  requireAtRunTime(b, actual <= kMaxNamedRank,
                   "input has a rank above " + Twine(kMaxNamedRank) +
                       ", but must have rank " + Twine(rank));
}

SmallVector<Value> PoolBuilder::build(Emitter &b, Value input,
                                      PoolSpec spec) const {
  Type element = edges.input.getElementType();
  spec.setUnsigned(hasUnsignedStorage(element) && !spec.before);
  if (edges.indices && source->getResult(1).use_empty())
    spec.dropIndices();

  unsigned firstDim = edges.hasBatch ? 0 : 1;
  requireRank(b, input, llvm::size(inputShape) - firstDim);
  SmallVector<Index> shape = inputShape;
  // Only a run-time kernel and a new batch axis need the sizes as values.
  bool needsSizes = !edges.hasBatch || !spec.window.getValues(b).empty();
  for (unsigned dim : llvm::seq<unsigned>(firstDim, shape.size()))
    shape[dim] = getSize(needsSizes ? &b : nullptr, input, dim - firstDim);
  // A simpler window may say more of the result than the source's types do.
  PoolSpec simpler = spec;
  if (Reason why;
      simplifyWindow(simpler, shape) &&
      succeeded(verifyShapes(why, simpler, inputShape, outputShape)))
    spec = simpler;

  input = castToStorage(
      b, input,
      getTensorType(ArrayRef(inputShape).drop_front(firstDim), element)
          .getShape());
  if (!edges.hasBatch)
    input = splitDim(b, input, 0, shape);

  SmallVector<Value> results = spec.create(b, input, outputShape)->getResults();
  if (edges.indices && hasFlatIndices()) {
    emitWarning(source->getLoc())
        << "indices are typed flat, but should have the shape of the values; "
           "they are collapsed to rank 1";
    if (results.size() == 2)
      results[1] = mergeDims(b, results[1], 0, outputShape.size());
  }
  if (!edges.hasBatch)
    for (Value &result : results)
      result = mergeDims(b, result, 0, 2);
  return results;
}

SmallVector<Value> PoolBuilder::buildAndCast(Emitter &b,
                                             const PoolSpec &spec) const {
  SmallVector<Value> results = build(b, source->getOperand(0), spec);
  for (auto [result, type] : llvm::zip(results, source->getResultTypes()))
    result = castFromStorage(b, result, cast<TensorType>(type));
  return results;
}
