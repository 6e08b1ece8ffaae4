//===- RowLanes.cpp - A vector of outputs along a row ---------------------===//

#include "Conversion/PoolToVector/RowLanes.h"

#include "Support/Elements.h"

using namespace mlir;
using namespace mlir::pool;

RowLanes::RowLanes(const Kernel &kernel, Index first, int64_t lanes)
    : first(first), lanes(lanes), kernel(kernel),
      columns(kernel.view.getColumns()),
      channels(*kernel.view.inner.getConstant()),
      stride(*columns.stride.getConstant()) {}

Index RowLanes::getTapOffset(Index tap) const {
  return first * stride + columns.getPosition(0, tap) * channels;
}

SmallVector<int64_t> RowLanes::getLaneOffsets() const {
  return llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
    return (lane / channels * channels * stride) + (lane % channels);
  });
}

Bundle RowLanes::pick(ArrayRef<Value> wide) const {
  return stride == 1 ? Bundle(wide)
                     : kernel.shuffle(wide, wide, getLaneOffsets());
}

Value RowLanes::getMask(Index tap, Index before, Index after) const {
  Emitter &b = kernel.b;
  Value offsets =
      getLaneConstants(b, llvm::to_vector_of<int32_t>(getLaneOffsets()));
  Value mask;
  auto limit = [&](arith::CmpIPredicate predicate, Index pixel) {
    Index edge = clamp(pixel * channels - getTapOffset(tap), 0, getWideLanes());
    Value holds = b.emit<arith::CmpIOp>(
        predicate, offsets,
        broadcastLike(b, convert(b, edge, b.getI32Type()), offsets.getType()));
    mask = mask ? b.emit<arith::AndIOp>(mask, holds) : holds;
  };
  Index distance = tap * columns.dilation;
  if (!(columns.padBefore - before - distance).isAtMost(0))
    limit(arith::CmpIPredicate::sge, 0 - before);
  if (!(columns.overhang - after + distance + 1 - columns.getExtent())
           .isAtMost(0))
    limit(arith::CmpIPredicate::slt, columns.inputSize + after);
  return mask;
}

Value RowLanes::countTaps() const {
  const PoolSpec &spec = kernel.job.spec;
  if (!spec.getIf<AvgOp>() || spec.divisor ||
      pool::countTaps(columns, Index::unknown(), countsPadding(spec))
          .getConstant())
    return nullptr;
  Emitter &b = kernel.b;
  auto type = VectorType::get(lanes, b.getI32Type());
  auto addTap = [&](Index tap, ValueRange count) {
    Value mask = countsPadding(spec)
                     ? getMask(tap, columns.padBefore, columns.padAfter)
                     : getMask(tap);
    Value counted = mask ? resize(b, mask, b.getI32Type(), /*isUnsigned=*/true)
                         : b.intConstant(type, 1);
    return Values{b.emit<arith::AddIOp>(count.front(), counted)};
  };
  return emitFold(b, {0, columns.kernel}, 1, b.intConstant(type, 0), addTap)
      .front();
}

Values RowLanes::prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                         Value counts) const {
  Emitter &b = kernel.b;
  SmallVector<AxisGeometry, 3> allAxes(axes);
  SmallVector<Index, 3> allOutputs(outputs);
  allAxes.push_back(counts ? AxisGeometry() : columns.assumeInside());
  allOutputs.push_back(0);
  Divisor divisor = getDivisor(b, kernel.job.spec, allAxes, allOutputs);
  if (counts) {
    Value others = convert(b, divisor.count, b.getI32Type());
    divisor = {b.emit<arith::MulIOp>(
                   counts, broadcastLike(b, others, counts.getType())),
               divisor.mayBeZero || columns.mayMissInput};
  }
  return kernel.reduction.prepare(b, divisor, Tally::of(kernel.view.axes));
}
