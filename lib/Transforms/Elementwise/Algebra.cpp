//===- Algebra.cpp - Moving work from before a pool to after it -----------===//

#include "Transforms/Elementwise/Algebra.h"
#include "Analysis/Constants.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Monotony.h"
#include "Dialect/PoolGeometry.h"
#include "Support/Casts.h"
#include "Transforms/Elementwise/Simplify.h"

using namespace mlir;
using namespace mlir::pool;

bool pool::mayHaveEmptyWindow(const PoolSpec &spec, ArrayRef<Index> shape) {
  PoolGeometry geometry(spec.layout, spec.window, shape);
  return llvm::any_of(llvm::enumerate(geometry.axes), [&](const auto &entry) {
    const AxisGeometry &axis = entry.value();
    return axis.mayHaveEmptyWindow() ||
           !max(axis.inputSize, spec.getLeastInput(entry.index())).isAtLeast(1);
  });
}

ScalarMap pool::getFloor(Location loc, TypedAttr floor, bool isUnsigned) {
  return ScalarMap::build(
      loc, floor.getType(), {}, [&](Emitter &b, Value value, ValueRange) {
        Value other = b.constant(floor.getType(), floor);
        if (isa<FloatAttr>(floor))
          return b.emit<arith::MaximumFOp>(value, other);
        return isUnsigned ? b.emit<arith::MaxUIOp>(value, other)
                          : b.emit<arith::MaxSIOp>(value, other);
      });
}

/// The map that reverses the order in each channel that is not rising.
static ScalarMap reverseFalling(ArrayRef<bool> isRising, Type element,
                                Emitter &b) {
  if (llvm::all_equal(isRising))
    return isRising.front() ? ScalarMap() : getReversal(b.getLoc(), element);
  IntegerType bits = b.getIntegerType(element.getIntOrFloatBitWidth());
  APInt flip = element.isInteger() ? APInt::getAllOnes(bits.getWidth())
                                   : APInt::getSignMask(bits.getWidth());
  auto type = RankedTensorType::get(llvm::size(isRising), bits);
  SmallVector<APInt> masks = llvm::map_to_vector(isRising, [&](bool rises) {
    return rises ? APInt::getZero(bits.getWidth()) : flip;
  });
  return ScalarMap::build(
      b.getLoc(), element,
      b.constant(type, DenseElementsAttr::get(type, masks)),
      [&](Emitter &inner, Value value, ValueRange mask) {
        return bitcast(inner,
                       inner.emit<arith::XOrIOp>(bitcast(inner, value, bits),
                                                 mask.front()),
                       element);
      });
}

/// Whether a window with no input ends as it did. It gave the identity, and now
/// gives the least result of `before`.
static bool keepsEmptyWindows(const PoolSpec &spec, ArrayRef<TypedAttr> least) {
  if (spec.getIf<MaxOptions>()->ignoresNaN)
    return isa<FloatType>(spec.before.getBody().getArgument(0).getType());
  TypedAttr identity =
      getMaxIdentity(least.front().getType(), spec.isUnsigned());
  if (!llvm::all_equal(least) || least.front() == identity)
    return llvm::all_equal(least);
  if (!spec.after || !spec.after.inputs.empty())
    return false;
  Evaluator after(spec.after);
  return after(identity) && after(identity) == after(least.front());
}

static std::optional<PoolSpec>
moveBehindMax(PoolSpec spec, ArrayRef<Index> shape, Scratch &scratch) {
  Type element = spec.before.getBody().getArgument(0).getType();
  bool isUnsigned = false;
  std::optional<Monotony> monotony =
      proveMonotonic(spec.before, isUnsigned, spec.isUnsigned());
  if (!monotony && element.isInteger())
    monotony =
        proveMonotonic(spec.before, isUnsigned = true, spec.isUnsigned());
  if (!monotony || monotony->least.empty() ||
      (mayHaveEmptyWindow(spec, shape) &&
       !keepsEmptyWindows(spec, monotony->least)))
    return std::nullopt;

  // Where the map falls, the max is of the reversed elements, and so a min.
  ScalarMap reversal =
      reverseFalling(monotony->isRising, element, scratch.getEmitter());
  if (reversal && estimateCost(reversal) >= estimateCost(spec.before))
    return std::nullopt;
  spec.options = MaxOptions{isUnsigned, spec.getIf<MaxOptions>()->ignoresNaN &&
                                            !element.isInteger()};
  spec.after = reversal.then(spec.before).then(spec.after);
  spec.before = reversal;
  // No pool reduces 48 bits, so the max is of 64.
  if (element.isInteger(48)) {
    Type wide = IntegerType::get(element.getContext(), 64);
    auto convert = [&](Type from, Type to) {
      return ScalarMap::build(scratch.getEmitter().getLoc(), from, {},
                              [&](Emitter &b, Value value, ValueRange) {
                                return resize(b, value, to, isUnsigned);
                              });
    };
    spec.before = spec.before.then(convert(element, wide));
    spec.after = convert(wide, element).then(spec.after);
  }
  return spec;
}

static std::optional<PoolSpec>
moveBehindSum(PoolSpec spec, ArrayRef<Index> shape, Scratch &scratch) {
  Type type = spec.getIf<SumOptions>()->accumulator;
  std::optional<AffineForm> form = findAffineForm(spec.before);
  if (!form || spec.before.getResult().getType() != type)
    return std::nullopt;
  PoolGeometry geometry(spec.layout, spec.window, shape);
  Index taps = 1;
  for (const AxisGeometry &axis : geometry.axes) {
    if (axis.isAdaptive || !axis.isAlwaysInside())
      return std::nullopt;
    taps = taps * axis.kernel;
  }
  if (countValues(spec.window.getAttribute(type.getContext())) > 0)
    return std::nullopt;

  Emitter &b = scratch.getEmitter();
  Value offset = b.emit<arith::MulIOp>(convert(b, taps, type),
                                       b.intConstant(type, form->offset));
  spec.before = {};
  spec.after =
      ScalarMap::build(b.getLoc(), type, offset,
                       [&](Emitter &inner, Value sum, ValueRange total) {
                         return inner.emit<arith::AddIOp>(
                             inner.emit<arith::MulIOp>(
                                 sum, inner.intConstant(type, form->factor)),
                             total.front());
                       })
          .then(spec.after);
  return spec;
}

std::optional<PoolSpec> pool::moveBehind(const PoolSpec &spec,
                                         ArrayRef<Index> shape,
                                         Scratch &scratch) {
  // With indices, a map that makes two elements equal would change which is
  // first.
  if (spec.before && spec.getIf<MaxOptions>())
    return moveBehindMax(spec, shape, scratch);
  if (spec.before && spec.getIf<SumOptions>())
    return moveBehindSum(spec, shape, scratch);
  return std::nullopt;
}
