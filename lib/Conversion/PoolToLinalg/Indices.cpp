//===- Indices.cpp - Max pooling with indices -----------------------------===//
//
// No named op gives indices. Each output scans its own taps in row-major order,
// which the rules for ties and NaN depend on, and never visits padding.
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/OrderKey.h"
#include "Conversion/PoolToLinalg/Lowerings.h"
#include "Support/Elementwise.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pool;

/// The index of the input element at `position`.
static Index getIndex(Numbering numbering, const PoolGeometry &geometry,
                      ArrayRef<Index> position) {
  unsigned numAxes = geometry.axes.size();
  Index index;
  if (numbering != Numbering::Plane) {
    unsigned channels = getChannelDim(geometry.layout, numAxes);
    index = position[0] * geometry.inputShape[channels] + position[channels];
  }
  for (unsigned step : llvm::seq(numAxes)) {
    unsigned axis =
        numbering == Numbering::ColumnMajor ? numAxes - 1 - step : step;
    index = index * geometry.axes[axis].inputSize +
            geometry.getSpatial(position)[axis];
  }
  return index;
}

/// Whether `value` displaces an earlier `best`.
static Value beats(Emitter &b, Value value, Value best, bool isUnsigned) {
  if (value.getType().isInteger())
    return b.emit<arith::CmpIOp>(isUnsigned ? arith::CmpIPredicate::ugt
                                            : arith::CmpIPredicate::sgt,
                                 value, best);
  Value isGreater =
      b.emit<arith::CmpFOp>(arith::CmpFPredicate::OGT, value, best);
  Value isNaN = b.emit<arith::CmpFOp>(arith::CmpFPredicate::UNO, value, value);
  return b.emit<arith::OrIOp>(isGreater, isNaN);
}

/// The max and its index, for the window of the output at `output`.
static SmallVector<Value> scanWindow(Emitter &b, MaxWithIndicesOp op,
                                     const PoolGeometry &geometry,
                                     ArrayRef<Index> output) {
  SmallVector<Index> starts, begins, ends, steps(geometry.axes.size(), 1);
  for (auto [axis, at] :
       llvm::zip_equal(geometry.axes, geometry.getSpatial(output))) {
    Interval taps = axis.getTapsOnInput(at);
    starts.push_back(axis.getStart(at));
    begins.push_back(taps.begin);
    ends.push_back(taps.end);
  }
  Type element = op.getInput().getType().getElementType();
  Value lowest =
      b.constant(element, getMaxIdentity(b, element, op.getIsUnsigned()));
  Value noIndex = b.intConstant(b.getI64Type(), -1);

  auto visit = [&](OpBuilder &, Location, ValueRange taps, ValueRange best) {
    SmallVector<Index> position(output);
    for (auto [axis, tap] : llvm::enumerate(b.wrap(taps)))
      position[getSpatialDim(geometry.layout, axis)] =
          starts[axis] + tap * geometry.axes[axis].dilation;
    Value value =
        tensor::ExtractOp::create(b, op.getInput(), b.materialize(position));
    Value index = b.convert(getIndex(op.getNumbering(), geometry, position),
                            b.getI64Type());
    // The first tap wins even if it is the lowest value.
    Value isFirst =
        b.emit<arith::CmpIOp>(arith::CmpIPredicate::eq, best[1], noIndex);
    Value wins = b.emit<arith::OrIOp>(
        isFirst, beats(b, value, best[0], op.getIsUnsigned()));
    return scf::ValueVector{b.emit<arith::SelectOp>(wins, value, best[0]),
                            b.emit<arith::SelectOp>(wins, index, best[1])};
  };
  SmallVector<Value> lower = b.materialize(begins), upper = b.materialize(ends);
  return scf::buildLoopNest(b, b.getLoc(), lower, upper, b.materialize(steps),
                            ValueRange{lowest, noIndex}, visit)
      .results;
}

SmallVector<Value> pool::emitMaxWithIndices(Emitter &b, MaxWithIndicesOp op,
                                            const PoolGeometry &geometry) {
  ArrayRef<Index> shape = geometry.outputShape;
  Value values = b.emptyTensor(shape, op.getInput().getType().getElementType());
  Value indices = b.emptyTensor(shape, b.getI64Type());
  return emitParallelGeneric(b, {}, {values, indices}, [&](ValueRange) {
    return scanWindow(b, op, geometry, getLoopPosition(b, shape.size()));
  });
}
