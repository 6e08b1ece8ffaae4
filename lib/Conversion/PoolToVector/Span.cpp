//===- Span.cpp - Reducing neighbouring windows along one axis ------------===//

#include "Conversion/PoolToVector/Span.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pool;

/// The taps that only some of a span's windows have are unrolled, and there are
/// more of them with every step of the stride.
static constexpr int64_t kMaxSharedStride = 4;

Span::Span(const AxisGeometry &axis, Index first, int64_t count)
    : axis(axis), first(first), count(count),
      mayOverrun(!(axis.outputSize % count).is(0)) {}

Index Span::getOutput(int64_t index) const {
  Index output = first + index;
  return mayOverrun && index > 0 ? min(output, axis.outputSize - 1) : output;
}

int64_t pool::getSpanLength(const AxisGeometry &axis, int64_t limit) {
  std::optional<int64_t> kernel = axis.kernel.getConstant();
  if (!kernel || *kernel <= axis.stride || axis.dilation > 1 ||
      axis.stride > kMaxSharedStride)
    return 1;
  // Far apart, windows share too little to be worth the registers.
  if (axis.stride > 2)
    limit = std::min(limit, llvm::divideCeilSigned(*kernel, axis.stride));
  return std::min(limit, axis.outputSize.getConstant().value_or(limit));
}

/// Whether every tap of every window of `span` is on the input.
static Value isInside(Emitter &b, const Span &span) {
  using Predicate = arith::CmpIPredicate;
  const AxisGeometry &axis = span.axis;
  Value inside = b.intConstant(b.getI1Type(), 1);
  if (!axis.padBefore.is(0))
    inside = b.compare(Predicate::sge, axis.getStart(span.first), 0);
  if (!span.mayOverrun && axis.overhang.is(0))
    return inside;
  Index end = axis.getStart(span.first + (span.count - 1)) + axis.getExtent();
  return b.emit<arith::AndIOp>(b.compare(Predicate::sle, end, axis.inputSize),
                               inside);
}

void pool::splitOnBorder(Emitter &b, const Span &span,
                         ArrayRef<Buffer *> buffers,
                         function_ref<void(const Span &)> body) {
  Span inside = span;
  inside.axis = span.axis.assumeInside();
  inside.mayOverrun = false;
  emitIf(
      b, isInside(b, span), buffers, [&] { body(inside); },
      [&] { body(span); });
}

namespace {

/// Taps are numbered from the first one of the span's first window, so window
/// `w` has the taps from `w * stride` up to `w * stride + kernel`.
class SpanReducer {
public:
  SpanReducer(Emitter &b, const Span &span, const Reduction &reduction,
              function_ref<Bundle(Index)> read)
      : b(b), span(span), axis(span.axis), reduction(reduction), read(read),
        start(axis.getStart(span.first)) {}

  /// Reduces the windows from `low` up to and with `high`, unrolled.
  void reduce(int64_t low, int64_t high);
  /// Completes those windows, given the taps that they all share. Each half
  /// adds what it shares, and so on down.
  void complete(const Bundle &shared, int64_t low, int64_t high);
  /// Reduces the first window's taps from `begin` on, in a loop.
  Bundle loopOverTaps(int64_t begin, ArrayRef<VectorType> types);

  /// One bundle for each window that is done.
  SmallVector<Bundle> results;

private:
  /// Combines `partial`, unless it is empty, and the taps from `begin` up to
  /// `end`, unrolled.
  Bundle addTaps(const Bundle &partial, int64_t begin, int64_t end);
  Bundle readTap(int64_t tap);
  Bundle combine(ArrayRef<Bundle> bundles) const;

  Emitter &b;
  const Span &span;
  const AxisGeometry &axis;
  const Reduction &reduction;
  function_ref<Bundle(Index)> read;
  Index start;
  DenseMap<int64_t, Bundle> taps;
};

} // namespace

Bundle SpanReducer::readTap(int64_t tap) {
  int64_t distance = tap * axis.dilation;
  Index position = start + distance;
  if (axis.isAlwaysInside() && !span.mayOverrun)
    return read(position);

  Index clamped = position;
  bool mayBePadding = false;
  if (!max(axis.padBefore - distance, 0).is(0)) {
    clamped = max(clamped, 0);
    mayBePadding = true;
  }
  if (!max(axis.overhang + distance + 1 - axis.getExtent(), 0).is(0)) {
    clamped = min(clamped, axis.inputSize - 1);
    mayBePadding |= !axis.overhang.is(0);
  }
  Bundle bundle = read(clamped);
  // Unless taps are far apart, the nearest element is in the window anyway.
  if (!mayBePadding || (reduction.isIdempotent() && !axis.mayMissInput))
    return bundle;
  Value isOnInput = b.compare(arith::CmpIPredicate::eq, position, clamped);
  for (Value &lanes : bundle)
    lanes = b.emit<arith::SelectOp>(
        isOnInput, lanes,
        reduction.getIdentity(cast<VectorType>(lanes.getType())));
  return bundle;
}

Bundle SpanReducer::combine(ArrayRef<Bundle> bundles) const {
  return llvm::map_to_vector(llvm::seq(bundles[0].size()), [&](size_t index) {
    return reduction.combine(llvm::map_to_vector(
        bundles, [&](const Bundle &bundle) { return bundle[index]; }));
  });
}

Bundle SpanReducer::addTaps(const Bundle &partial, int64_t begin, int64_t end) {
  SmallVector<Bundle> bundles;
  if (!partial.empty())
    bundles.push_back(partial);
  for (int64_t tap : llvm::seq(begin, end)) {
    if (!taps.contains(tap))
      taps[tap] = readTap(tap);
    bundles.push_back(taps[tap]);
  }
  return combine(bundles);
}

Bundle SpanReducer::loopOverTaps(int64_t begin, ArrayRef<VectorType> types) {
  Interval range = axis.getTapsOnInput(span.first);
  if (begin > 0)
    range.begin = max(range.begin, begin);
  SmallVector<Value> bounds = b.materialize({range.begin, range.end, 1});
  Bundle identity = llvm::map_to_vector(
      types, [&](VectorType type) { return reduction.getIdentity(type); });
  auto step = [&](OpBuilder &, Location, Value tap, ValueRange partial) {
    Bundle next = read(start + Index(b, tap) * axis.dilation);
    scf::YieldOp::create(b, combine({partial, next}));
  };
  return scf::ForOp::create(b, bounds[0], bounds[1], bounds[2], identity, step)
      .getResults();
}

void SpanReducer::complete(const Bundle &shared, int64_t low, int64_t high) {
  if (low == high) {
    results.push_back(shared);
    return;
  }
  int64_t stride = axis.stride, kernel = axis.kernel.getExtent();
  int64_t middle = (low + high) / 2;
  complete(addTaps(shared, middle * stride, high * stride), low, middle);
  complete(
      addTaps(shared, low * stride + kernel, (middle + 1) * stride + kernel),
      middle + 1, high);
}

void SpanReducer::reduce(int64_t low, int64_t high) {
  int64_t begin = high * axis.stride;
  int64_t end = (low * axis.stride) + axis.kernel.getExtent();
  if (begin < end) {
    complete(addTaps({}, begin, end), low, high);
    return;
  }
  int64_t middle = (low + high) / 2;
  reduce(low, middle);
  reduce(middle + 1, high);
}

SmallVector<Bundle> Span::reduce(Emitter &b, const Reduction &reduction,
                                 ArrayRef<VectorType> types,
                                 int64_t maxUnrolled,
                                 function_ref<Bundle(Index)> read) const {
  SpanReducer reducer(b, *this, reduction, read);
  int64_t firstShared = (count - 1) * axis.stride;
  std::optional<int64_t> kernel = axis.kernel.getConstant();
  if (kernel && *kernel - firstShared <= maxUnrolled)
    reducer.reduce(0, count - 1);
  else
    reducer.complete(reducer.loopOverTaps(firstShared, types), 0, count - 1);
  return reducer.results;
}
