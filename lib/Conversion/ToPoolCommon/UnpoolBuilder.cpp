//===- UnpoolBuilder.cpp - A source's unpool as a pool op -----------------===//

#include "Conversion/ToPoolCommon/UnpoolBuilder.h"
#include "Dialect/Rules.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

LogicalResult SourceUnpool::readTypes(Reason &why, Operation *op,
                                      ReadTensorTypeFn readType,
                                      size_t numAxes) {
  PoolEdges edges;
  if (failed(readTensorTypes(why, op, readType, /*hasIndices=*/false, edges)))
    return failure();
  input = edges.input;
  output = edges.output;
  indices =
      readType(why, op->getOperand(1).getType(), "indices").value_or(nullptr);
  if (!indices || failed(verifyNoEncoding(why, {input, indices, output})))
    return failure();
  if (!input.hasRank() || !indices.hasRank())
    return why.unsupported()
           << "needs the rank of its input and of its indices";
  hasBatch =
      numbering != Numbering::Plane || input.getShape().size() != numAxes + 1;
  auto batch = [&](TensorType type) {
    SmallVector<int64_t> shape(!hasBatch, 1);
    llvm::append_range(shape, type.hasRank()
                                  ? llvm::to_vector(type.getShape())
                                  : SmallVector<int64_t>(input.getRank(),
                                                         ShapedType::kDynamic));
    return RankedTensorType::get(shape, getStorageType(type.getElementType()));
  };
  return verifyUnpool(why, batch(input), batch(indices), batch(output),
                      numAxes);
}

Value SourceUnpool::build(Emitter &b, Value values, Value positions,
                          ArrayRef<Index> sizes) const {
  auto batch = [&](Value tensor) {
    SmallVector<Index> shape = getShape(b, tensor);
    shape.insert(shape.begin(), 1);
    return hasBatch ? tensor : splitDim(b, tensor, 0, shape);
  };
  values = batch(values);
  SmallVector<Index> shape = getShape(b, values);
  // A size that is negative must reach the op's check.
  for (auto [dim, size] : llvm::zip_equal(llvm::drop_begin(shape, 2), sizes))
    dim = size.isAtLeast(0) ? size : Index::unknown();
  Value result = MaxUnpoolOp::create(
      b, getTensorType(shape, getElementTypeOrSelf(values)), values,
      batch(positions), b.materialize(sizes), numbering);
  return hasBatch ? result : mergeDims(b, result, 0, 2);
}

Value SourceUnpool::castToOutput(Emitter &b, Value result) const {
  if (!output.hasRank())
    return castTensor(b, result, getStorageTensor(output));
  for (auto [size, stated] :
       llvm::zip_equal(getShape(b, result), getShape(output.getShape())))
    if (stated.getConstant())
      requireAtRunTime(
          b, size.equals(stated),
          "the result does not have the sizes that its type states");
  // Two static types that differ have no cast between them.
  Type open =
      getTensorType(SmallVector<Index>(output.getRank(), Index::unknown()),
                    getElementTypeOrSelf(result));
  bool agrees = succeeded(verifyCompatibleShape(result.getType(), output));
  return castTensor(b, agrees ? result : castTensor(b, result, open),
                    getStorageTensor(output));
}
