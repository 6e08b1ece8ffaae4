//===- FusionRules.cpp - When a neighbor is part of the pool --------------===//

#include "Transforms/FusionRules.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include "Analysis/Constants.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/Rules.h"
#include "Support/Storage.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Makes an average count the padding that it is about to take in.
static LogicalResult countPadding(PoolSpec &spec) {
  auto *average = spec.getIf<AverageOptions>();
  if (!average || average->countsPadding || average->divisor)
    return success();
  average->countsPadding = true;
  // Its own padding must go on being uncounted, as only ceil mode's is.
  for (MixedAxis &axis : spec.window.axes) {
    if (!axis.padBefore.is(0))
      return failure();
    if (!std::exchange(axis.padAfter, 0).is(0))
      spec.window.rounding = Rounding::Ceil;
  }
  return success();
}

std::optional<PoolSpec> pool::absorbBorder(PoolSpec spec, const Border &border,
                                           ArrayRef<int64_t> sourceShape) {
  size_t numAxes = spec.window.axes.size();
  auto isOnAxesAlone = [&](ArrayRef<int64_t> amounts) {
    return amounts.size() == numAxes + 2 && amounts.front() == 0 &&
           amounts[getChannelDim(spec.layout, numAxes)] == 0 &&
           llvm::all_of(amounts, [](int64_t amount) { return amount >= 0; });
  };
  if (spec.window.padding != Padding::Explicit ||
      !isOnAxesAlone(border.before) || !isOnAxesAlone(border.after) ||
      failed(countPadding(spec)))
    return std::nullopt;
  for (auto [axis, before, after] : llvm::zip_equal(
           spec.window.axes, getSpatial<int64_t>(spec.layout, border.before),
           getSpatial<int64_t>(spec.layout, border.after))) {
    axis.padBefore = axis.padBefore + before;
    axis.padAfter = axis.padAfter + after;
  }
  if (spec.allowsEmpty || spec.allowsEmptyInput)
    return spec;

  // The pad made a valid input of an empty axis, and so must the pool now.
  SmallVector<bool, 3> wereValid;
  for (auto [axis, stated] : llvm::enumerate(spec.window.axes)) {
    unsigned dim = getSpatialDim(spec.layout, axis);
    if (stated.kernel && ShapedType::isDynamic(sourceShape[dim]) &&
        getMinInputSize(spec.window, axis).isAtMost(0))
      wereValid.push_back(border.before[dim] + border.after[dim] > 0);
  }
  if (!llvm::all_equal(wereValid))
    return std::nullopt;
  spec.allowsEmptyInput = llvm::is_contained(wereValid, true);
  return spec;
}

static FailureOr<SmallVector<Index>>
getResultShape(const PoolSpec &spec, Type input, ArrayRef<Index> stated) {
  auto type = cast<RankedTensorType>(input);
  Reason why;
  if (!canCastToStorage(type.getElementType()) ||
      failed(verifyNoEncoding(why, type)))
    return failure();
  return verifyPool(why, spec, cast<RankedTensorType>(getStorageTensor(type)),
                    stated);
}

bool pool::canFuse(const PoolSpec &spec, Type input, RankedTensorType result) {
  return !result.getEncoding() &&
         succeeded(getResultShape(spec, input, getShape(result.getShape())));
}

PoolOpInterface pool::createFusedPool(Emitter &b, const PoolSpec &spec,
                                      Value input, ArrayRef<Index> stated) {
  return spec.create(
      b, castToStorage(b, input, cast<ShapedType>(input.getType()).getShape()),
      *getResultShape(spec, input.getType(), stated));
}

void pool::assumeFit(SizeProver &prover, const PoolSpec &spec,
                     ArrayRef<Index> shape) {
  for (auto [axis, size] : llvm::enumerate(getSpatial(spec.layout, shape)))
    prover.assume(size >= max(spec.getLeastInput(axis),
                              spec.window.axes[axis].kernel ? 0 : 1));
}

bool pool::givesSizes(SizeProver &prover, const PoolSpec &spec,
                      ArrayRef<Index> inputShape, ArrayRef<Index> shape) {
  assumeFit(prover, spec, inputShape);
  PoolGeometry geometry(spec.layout, spec.window, inputShape);
  return llvm::equal(geometry.axes, geometry.getSpatial(shape),
                     [&](const AxisGeometry &axis, Index size) {
                       return prover.proves(axis.outputSize.equals(size));
                     });
}

bool pool::movesNothing(ArrayRef<Index> shape, ArrayRef<int64_t> order) {
  return llvm::is_sorted(llvm::filter_to_vector(
      order, [&](int64_t dim) { return !shape[dim].is(1); }));
}

Value pool::permute(Emitter &b, Value tensor, ArrayRef<int64_t> order,
                    bool mayReshape) {
  SmallVector<Index> shape = getShape(b, tensor);
  SmallVector<Index> permuted = applyPermutation(shape, order);
  if (mayReshape && movesNothing(shape, order))
    return moveUnitDims(b, tensor, permuted);
  Value init = emptyTensor(b, permuted, getElementTypeOrSelf(tensor));
  return linalg::TransposeOp::create(b, tensor, init, order)->getResult(0);
}
