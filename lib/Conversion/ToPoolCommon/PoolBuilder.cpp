//===- PoolBuilder.cpp - From a source's pool to a pool op ----------------===//

#include "Conversion/ToPoolCommon/PoolBuilder.h"

#include "Dialect/Rules.h"
#include "Support/Storage.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

FailureOr<PoolBuilder> PoolBuilder::check(Operation *source, PoolSpec spec) {
  PoolBuilder builder(source, std::move(spec));
  if (failed(builder.checkElements()) || failed(builder.checkShapes()) ||
      failed(builder.checkIndices()))
    return failure();
  return builder;
}

AvgOp::Properties PoolBuilder::getAvgProperties() const {
  Builder b(source->getContext());
  AvgOp::Properties properties;
  properties.layout = LayoutAttr::get(b.getContext(), spec.layout);
  properties.window = window;
  properties.acc_type = TypeAttr::get(spec.accumulator);
  properties.is_unsigned = isUnsigned ? b.getUnitAttr() : nullptr;
  properties.count_include_pad =
      spec.countIncludePad ? b.getUnitAttr() : nullptr;
  properties.truncate = spec.truncate ? b.getUnitAttr() : nullptr;
  if (spec.divisor)
    properties.divisor = b.getI64IntegerAttr(*spec.divisor);
  return properties;
}

LogicalResult PoolBuilder::checkElements() {
  auto emitError = [&] { return source->emitOpError(); };
  Type in = spec.input.getElementType(), out = spec.output.getElementType();
  for (Type type : {in, out})
    if (!canCastToStorage(type))
      return emitError() << "element type " << type
                         << " is not supported: quant.scast needs signless "
                            "storage, spelled as in i8 or u8";
  element = getStorageType(in);
  if (element != getStorageType(out) ||
      hasUnsignedStorage(in) != hasUnsignedStorage(out))
    return emitError() << "result element type " << out
                       << " differs from the input's " << in;
  isUnsigned = hasUnsignedStorage(in);
  spec.ignoresNaN &= !element.isInteger();

  switch (spec.kind) {
  case PoolKind::Max:
    return verifyMax(emitError, element, isUnsigned, spec.ignoresNaN);
  case PoolKind::Avg:
    if (!spec.accumulator)
      spec.accumulator = element.isF64() || spec.truncate
                             ? element
                             : Float32Type::get(source->getContext());
    return verifyAvg(emitError, element, getAvgProperties());
  case PoolKind::Lp:
    return verifyLp(emitError, element, spec.p);
  }
  llvm_unreachable("unknown kind of pool");
}

FailureOr<SmallVector<int64_t>>
PoolBuilder::getBatchedShape(TensorType type, StringRef role) const {
  auto emitError = [&] { return source->emitOpError(); };
  if (failed(verifyNoEncoding(emitError, type)))
    return failure();
  SmallVector<int64_t> shape(spec.axes.size() + 2, ShapedType::kDynamic);
  if (!spec.hasBatch)
    shape.front() = 1;
  if (!type.hasRank())
    return shape;
  if (failed(verifyRank(emitError, role, type.getRank(), spec.axes.size(),
                        spec.hasBatch)))
    return failure();
  llvm::copy(type.getShape(), shape.end() - type.getRank());
  return shape;
}

LogicalResult PoolBuilder::checkShapes() {
  auto emitError = [&] { return source->emitOpError(); };
  window =
      WindowAttr::getChecked(emitError, source->getContext(),
                             ArrayRef(spec.axes), spec.padding, spec.rounding);
  if (!window)
    return failure();
  FailureOr<SmallVector<int64_t>> input = getBatchedShape(spec.input, "input");
  if (failed(input))
    return failure();
  FailureOr<SmallVector<int64_t>> output =
      getBatchedShape(spec.output, "result");
  if (succeeded(output))
    output = verifyShapes(emitError, window, spec.layout, *input, *output);
  if (failed(output))
    return failure();
  inputShape = *input;
  outputShape = *output;
  return success();
}

bool PoolBuilder::hasFlatIndices() const {
  return spec.allowsFlatIndices && spec.indices.hasRank() &&
         spec.indices.getRank() == 1;
}

LogicalResult PoolBuilder::checkIndices() {
  if (!spec.indices)
    return success();
  auto emitError = [&] { return source->emitOpError(); };
  Type index = spec.indices.getElementType();
  if (!index.isInteger(64) || index.isUnsignedInteger())
    return emitError() << "indices have element type " << index
                       << ", but must be 'i64'";

  if (hasFlatIndices()) {
    if (failed(verifyNoEncoding(emitError, spec.indices)))
      return failure();
    if (spec.indices.hasStaticShape() &&
        (ShapedType::isDynamicShape(outputShape) ||
         ShapedType::getNumElements(outputShape) != spec.indices.getDimSize(0)))
      return emitError()
             << "indices are typed flat with " << spec.indices.getDimSize(0)
             << " elements, which does not follow from the shape of "
             << spec.output.clone(outputShape);
    emitWarning(source->getLoc())
        << "indices are typed flat, but should have the shape of the values; "
           "they are collapsed to rank 1";
    return success();
  }

  FailureOr<SmallVector<int64_t>> stated =
      getBatchedShape(spec.indices, "the indices' type");
  if (failed(stated))
    return failure();
  for (auto [size, indexSize] : llvm::zip_equal(outputShape, *stated)) {
    if (ShapedType::isDynamic(size))
      size = indexSize;
    else if (!ShapedType::isDynamic(indexSize) && size != indexSize)
      return emitError() << "indices have type " << spec.indices
                         << ", but must have the shape of the values: they "
                            "state a size of "
                         << indexSize << " where the values have " << size;
  }
  return verifyShapes(emitError, window, spec.layout, inputShape, outputShape);
}

Operation *PoolBuilder::createOp(Emitter &b, Value input,
                                 ValueRange zeroPoints) const {
  auto type = RankedTensorType::get(outputShape, element);
  switch (spec.kind) {
  case PoolKind::Max:
    if (spec.numbering)
      return MaxWithIndicesOp::create(b, type, type.clone(b.getI64Type()),
                                      input, spec.layout, window,
                                      *spec.numbering, isUnsigned);
    return MaxOp::create(b, type, input, spec.layout, window, isUnsigned,
                         spec.ignoresNaN);
  case PoolKind::Avg: {
    SmallVector<Value, 3> operands = {input};
    llvm::append_range(operands, zeroPoints);
    return AvgOp::create(b, type, operands, getAvgProperties());
  }
  case PoolKind::Lp:
    return LpOp::create(b, type, input, spec.layout, window, spec.p);
  }
  llvm_unreachable("unknown kind of pool");
}

static Value flatten(Emitter &b, Value tensor) {
  int64_t rank = cast<TensorType>(tensor.getType()).getRank();
  ReassociationIndices everyAxis(llvm::seq(rank).begin(),
                                 llvm::seq(rank).end());
  return tensor::CollapseShapeOp::create(
      b, tensor, ArrayRef<ReassociationIndices>(everyAxis));
}

SmallVector<Value> PoolBuilder::build(Emitter &b, Value input,
                                      ValueRange zeroPoints) const {
  input = castToStorage(b, input,
                        ArrayRef(inputShape).drop_front(spec.hasBatch ? 0 : 1));
  if (!spec.hasBatch) {
    SmallVector<Index> shape = b.getShape(input);
    shape.insert(shape.begin(), 1);
    input = b.splitAxis(input, 0, shape);
  }

  SmallVector<Value> results = createOp(b, input, zeroPoints)->getResults();
  if (spec.numbering && hasFlatIndices())
    results[1] = flatten(b, results[1]);
  for (auto [result, type] :
       llvm::zip(results, std::array{spec.output, spec.indices})) {
    if (!spec.hasBatch)
      result = b.mergeAxes(result, 0);
    result = castFromStorage(b, result,
                             spec.wantsStorage ? getStorageTensor(type) : type);
  }
  return results;
}
