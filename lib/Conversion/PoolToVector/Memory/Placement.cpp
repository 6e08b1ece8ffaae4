//===- Placement.cpp - A slice, seen in the tensor that it is of ----------===//

#include "Conversion/PoolToVector/Memory/Placement.h"
#include "Analysis/Motion.h"
#include "Analysis/SizeProver.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::pool;

/// Whether `tensor` is expected to bufferize with no gaps. If it has some,
/// flattening copies all of it.
static bool isDense(Value tensor) {
  // In a graph region, the values can form a cycle.
  constexpr int kMaxSteps = 16;
  for (int step = 0; step < kMaxSteps && findEarlierValue(tensor); ++step)
    tensor = findEarlierValue(tensor);
  if (auto buffer = tensor.getDefiningOp<bufferization::ToTensorOp>()) {
    auto type = dyn_cast<MemRefType>(buffer.getBuffer().getType());
    return type && (type.getLayout().isIdentity() ||
                    type.areTrailingDimsContiguous(type.getRank()));
  }
  return !tensor.getDefiningOp<tensor::ExtractSliceOp>();
}

static tensor::ExtractSliceOp getPlainSlice(Value tensor) {
  auto slice = skipCast(tensor).getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.hasUnitStride() &&
                 slice.getSourceType().getRank() == slice.getType().getRank() &&
                 !slice.getSourceType().getEncoding()
             ? slice
             : nullptr;
}

Placement Placement::whole(Emitter &b, Value tensor) {
  SmallVector<Index> shape = getShape(b, tensor);
  return {tensor, shape, SmallVector<Index>(shape.size()),
          SmallVector<bool>(shape.size())};
}

Placement Placement::find(Emitter &b, Value tensor) {
  tensor::ExtractSliceOp slice = getPlainSlice(tensor);
  if (!slice || !isDense(slice.getSource()))
    return whole(b, tensor);
  Placement placement = whole(b, slice.getSource());
  SizeProver prover(b.getLoc());
  for (auto [dim, offset, size] :
       llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes())) {
    placement.offsets[dim] = readIndex(b, offset);
    placement.isCut[dim] =
        !placement.offsets[dim].is(0) ||
        !prover.provesAtOnce(prover.read(size).equals(
            getSize(&prover.getEmitter(), slice.getSource(), dim)));
  }
  return placement;
}
