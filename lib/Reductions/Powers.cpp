//===- Powers.cpp - Integer powers and roots of floats --------------------===//

#include "Reductions/Powers.h"
#include "Support/Casts.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

Value pool::raise(Emitter &b, Value base, uint64_t p) {
  if (p == 1)
    return base;
  Value even = raise(b, b.emit<arith::MulFOp>(base, base, kMayFuse), p / 2);
  return p % 2 == 0 ? even : b.emit<arith::MulFOp>(even, base, kMayFuse);
}

Value pool::takeRoot(Emitter &b, Value power, uint64_t p) {
  if (p <= 2)
    return p == 1 ? power : b.emit<math::SqrtOp>(power);
  return b.emit<math::PowFOp>(
      power, b.floatConstant(power.getType(), 1.0 / static_cast<double>(p)));
}

/// The polynomial in `x` with these `terms`, from the constant one up. They are
/// taken in pairs, so that no step waits for many others.
static Value evaluate(Emitter &b, ArrayRef<Value> terms, Value x) {
  if (terms.size() == 1)
    return terms.front();
  SmallVector<Value> pairs;
  for (; terms.size() > 1; terms = terms.drop_front(2))
    pairs.push_back(b.emit<arith::AddFOp>(
        terms[0], b.emit<arith::MulFOp>(terms[1], x, kMayFuse), kMayFuse));
  llvm::append_range(pairs, terms);
  return evaluate(b, pairs, b.emit<arith::MulFOp>(x, x));
}

/// One over the root `p` of `power`, to within 4%.
static Value guessInverseRoot(Emitter &b, Value power, int64_t p) {
  // The bits of a float are close to its logarithm, plus those of a little less
  // than 1.
  auto scalar = cast<FloatType>(getElementTypeOrSelf(power));
  APFloat nearOne = cast<FloatAttr>(b.getFloatAttr(scalar, 0.975)).getValue();
  APInt bias = nearOne.bitcastToAPInt();
  unsigned half = scalar.getWidth() / 2;
  Value bits = bitcast(b, power, b.getIntegerType(2 * half));
  auto get = [&](int64_t value) {
    return b.intConstant(bits.getType(), value);
  };
  // With the bits inverted and not negated, both factors have half their width.
  int64_t share = (int64_t{1} << half) / p;
  Value high =
      b.emit<arith::ShRUIOp>(b.emit<arith::XOrIOp>(bits, get(-1)), get(half));
  APInt offset = bias + bias.udiv(p) - (share << half);
  return bitcast(b,
                 b.emit<arith::AddIOp>(b.emit<arith::MulIOp>(high, get(share)),
                                       get(offset.getSExtValue())),
                 scalar);
}

/// The cube or fifth root of `power`, which is not subnormal, to about eight
/// digits. `math.powf` would call a library for each lane.
static Value approximateRoot(Emitter &b, Value power, int64_t p) {
  // With a guess y, and r = power * y^(p - 1), the root is r * (1 - t)^-a,
  // where t = 1 - r * y is small, and a = 1 - 1 / p.
  Type type = power.getType();
  Value guess = guessInverseRoot(b, power, p);
  Value root = b.emit<arith::MulFOp>(power, raise(b, guess, p - 1));
  Value product = b.emit<arith::MulFOp>(root, guess);
  // The series must be finite for an infinity too.
  Value two = b.floatConstant(type, 2);
  product = b.emit<arith::SelectOp>(
      b.emit<arith::CmpFOp>(arith::CmpFPredicate::OLT, product, two), product,
      two);
  SmallVector<Value> series;
  double term = 1;
  for (int64_t order : llvm::seq_inclusive<int64_t>(1, (2 * p) + 2)) {
    series.push_back(b.floatConstant(type, term));
    term -= term / static_cast<double>(order * p);
  }
  Value t = b.emit<arith::SubFOp>(b.floatConstant(type, 1), product);
  return b.emit<arith::MulFOp>(root, evaluate(b, series, t));
}

Value pool::takeNarrowRoot(Emitter &b, Value power, uint64_t p) {
  if (p % 2 == 0)
    return takeNarrowRoot(b, takeRoot(b, power, 2), p / 2);
  return p == 3 || p == 5 ? approximateRoot(b, power, static_cast<int64_t>(p))
                          : takeRoot(b, power, p);
}
