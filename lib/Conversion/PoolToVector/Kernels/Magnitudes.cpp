//===- Magnitudes.cpp - Whether squares fit an f32 ------------------------===//

#include "Conversion/PoolToVector/Kernels/Magnitudes.h"
#include "Conversion/PoolToVector/Axis/Span.h"
#include "Support/Casts.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

/// The square of a magnitude of at least `kLeast` is a normal `f32`. The sum of
/// 2^31 squares of magnitudes below `kLimit` is finite.
static constexpr float kLeast = 0x1p-63F, kLimit = 0x1p48F;

bool pool::gainsFromModerateInput(const Job &job, const View &view) {
  const auto *norm = job.spec.getIf<NormOptions>();
  // The check reads the input as it is stored, so that must be one run.
  return norm && norm->p == 2 && job.getElementType().isF32() &&
         !job.spec.before && !view.from.size &&
         llvm::any_of(view.axes, overlaps) &&
         llvm::all_of(view.axes, [](const AxisGeometry &axis) {
           return isRegular(axis) && axis.stride.isAtMost(2);
         });
}

/// The run of the input that holds the windows of the kernel's task.
static Interval getTaskInput(const Kernel &kernel) {
  const AxisGeometry &axis = kernel.view.axes.front();
  auto locate = [&](Index image, Index position) {
    SmallVector<Index, 3> spatial(kernel.view.axes.size());
    spatial.front() = clamp(position, 0, axis.inputSize);
    return kernel.view.getInputOffset(image, spatial);
  };
  Interval images = kernel.task.images, outputs = kernel.task.outputs.front();
  return {locate(images.begin, axis.getStart(outputs.begin)),
          locate(images.end - 1,
                 axis.getStart(outputs.end - 1) + axis.getExtent())};
}

Condition pool::isInputModerate(const Kernel &kernel) {
  using namespace arith;
  Emitter &b = kernel.b;
  int64_t lanes = kernel.target.registers.vectorBits / 32;
  auto get = [&](int64_t bits) {
    return b.intConstant(VectorType::get(lanes, b.getI32Type()), bits);
  };
  Interval run = getTaskInput(kernel);
  Condition isLong = run.getLength() >= lanes;
  // Non-negative floats order as their bit patterns do. Subtracting 1 wraps
  // zero to the top, so the unsigned minimum skips zeros.
  auto widenRange = [&](Index offset, ValueRange range) {
    Value elements = kernel.input.read(min(offset, run.end - lanes), lanes);
    Value bits = b.emit<AndIOp>(bitcast(b, elements, b.getI32Type()),
                                get(llvm::maxIntN(32)));
    return Values{b.emit<MinUIOp>(range[0], b.emit<SubIOp>(bits, get(1))),
                  b.emit<MaxUIOp>(range[1], bits)};
  };
  Values range = emitFold(b, {run.begin, run.end.onlyIf(isLong, run.begin)},
                          lanes, {get(-1), get(0)}, widenRange);
  Value fits =
      b.emit<AndIOp>(b.emit<CmpIOp>(CmpIPredicate::uge, range[0],
                                    get(llvm::bit_cast<int32_t>(kLeast))),
                     b.emit<CmpIOp>(CmpIPredicate::ult, range[1],
                                    get(llvm::bit_cast<int32_t>(kLimit))));
  return isLong & Condition(&b, b.emit<vector::ReductionOp>(
                                    vector::CombiningKind::AND, fits));
}
