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

Value Span::isInside(Emitter &b) const {
  using Predicate = arith::CmpIPredicate;
  Value inside = b.intConstant(b.getI1Type(), 1);
  if (!axis.padBefore.is(0))
    inside = b.compare(Predicate::sge, axis.getStart(first), 0);
  if (!mayOverrun && axis.overhang.is(0))
    return inside;
  Index end = axis.getStart(first + (count - 1)) + axis.getExtent();
  return b.emit<arith::AndIOp>(b.compare(Predicate::sle, end, axis.inputSize),
                               inside);
}

Span Span::assumeInside() const {
  Span inside = *this;
  inside.axis = axis.assumeInside();
  inside.mayOverrun = false;
  return inside;
}

int64_t pool::getSpanLength(const AxisGeometry &axis, int64_t limit) {
  std::optional<int64_t> kernel = axis.kernel.getConstant();
  if (!kernel || axis.dilation > 1 || axis.stride > kMaxSharedStride)
    return 1;
  // All the windows of a span have a tap in common.
  return std::min({limit, llvm::divideCeilSigned(*kernel, axis.stride),
                   axis.outputSize.getConstant().value_or(limit)});
}

void pool::splitOnBorder(Emitter &b, ArrayRef<Span> spans,
                         ArrayRef<Buffer *> buffers,
                         function_ref<void(ArrayRef<Span>)> body) {
  Value isInside = spans.front().isInside(b);
  for (const Span &span : spans.drop_front())
    isInside = b.emit<arith::AndIOp>(isInside, span.isInside(b));
  emitIf(
      b, isInside, buffers,
      [&] {
        body(llvm::map_to_vector(spans, std::mem_fn(&Span::assumeInside)));
      },
      [&] { body(spans); });
}

namespace {

/// Taps are numbered from the first one of the span's first window, so window
/// `w` has the taps from `w * stride` up to `w * stride + kernel`.
class SpanReducer {
public:
  using Partials = SmallVector<Partial>;

  SpanReducer(Emitter &b, const Span &span, const Reduction &reduction,
              function_ref<Bundle(Index)> read)
      : b(b), span(span), axis(span.axis), reduction(reduction), read(read),
        start(axis.getStart(span.first)) {}

  /// Adds the taps from `begin` up to `end`, unrolled.
  void addTaps(Partials &partials, int64_t begin, int64_t end);
  /// Reduces the first window's taps from `begin` on, in a loop.
  Partials loopOverTaps(int64_t begin, ArrayRef<VectorType> types);
  /// Completes the windows from `low` up to and with `high`, given the taps
  /// that they all share. Each half adds what it shares, and so on down.
  void complete(const Partials &shared, int64_t low, int64_t high,
                SmallVector<Bundle> &results);

private:
  Bundle readTap(int64_t tap);
  void add(Partials &partials, const Bundle &tap) const;
  Bundle settle(const Partials &partials) const;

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

void SpanReducer::add(Partials &partials, const Bundle &tap) const {
  if (partials.empty()) {
    for (Value lanes : tap)
      partials.push_back({lanes});
    return;
  }
  for (auto [partial, lanes] : llvm::zip_equal(partials, tap))
    partial = reduction.combine(partial, lanes);
}

Bundle SpanReducer::settle(const Partials &partials) const {
  return llvm::map_to_vector(partials, [&](const Partial &partial) {
    return reduction.settle(partial);
  });
}

void SpanReducer::addTaps(Partials &partials, int64_t begin, int64_t end) {
  for (int64_t tap : llvm::seq(begin, end)) {
    if (!taps.contains(tap))
      taps[tap] = readTap(tap);
    add(partials, taps[tap]);
  }
}

SpanReducer::Partials SpanReducer::loopOverTaps(int64_t begin,
                                                ArrayRef<VectorType> types) {
  Interval range = axis.getTapsOnInput(span.first);
  if (begin > 0)
    range.begin = max(range.begin, begin);
  SmallVector<Value> bounds = b.materialize({range.begin, range.end, 1});
  Bundle identity = llvm::map_to_vector(
      types, [&](VectorType type) { return reduction.getIdentity(type); });
  auto loop = scf::ForOp::create(
      b, bounds[0], bounds[1], bounds[2], identity,
      [&](OpBuilder &, Location, Value tap, ValueRange carried) {
        Partials partials;
        add(partials, carried);
        add(partials, read(start + Index(b, tap) * axis.dilation));
        scf::YieldOp::create(b, settle(partials));
      });
  Partials partials;
  add(partials, loop.getResults());
  return partials;
}

void SpanReducer::complete(const Partials &shared, int64_t low, int64_t high,
                           SmallVector<Bundle> &results) {
  if (low == high) {
    results.push_back(settle(shared));
    return;
  }
  int64_t stride = axis.stride, kernel = axis.kernel.getExtent();
  int64_t middle = (low + high) / 2;
  Partials left = shared;
  addTaps(left, middle * stride, high * stride);
  complete(left, low, middle, results);
  Partials right = shared;
  addTaps(right, low * stride + kernel, (middle + 1) * stride + kernel);
  complete(right, middle + 1, high, results);
}

SmallVector<Bundle> Span::reduce(Emitter &b, const Reduction &reduction,
                                 ArrayRef<VectorType> types,
                                 int64_t maxUnrolled,
                                 function_ref<Bundle(Index)> read) const {
  SpanReducer reducer(b, *this, reduction, read);
  int64_t firstShared = (count - 1) * axis.stride;
  SpanReducer::Partials shared;
  if (std::optional<int64_t> kernel = axis.kernel.getConstant();
      kernel && *kernel - firstShared <= maxUnrolled)
    reducer.addTaps(shared, firstShared, *kernel);
  else
    shared = reducer.loopOverTaps(firstShared, types);
  SmallVector<Bundle> results;
  reducer.complete(shared, 0, count - 1, results);
  return results;
}
