//===- Span.cpp - Neighbouring windows along one axis ---------------------===//

#include "Conversion/PoolToVector/Axis/Span.h"
#include "Conversion/PoolToVector/Plan/KernelPlan.h"

using namespace mlir;
using namespace mlir::pool;

/// The taps that only some of a span's windows have are unrolled, and there are
/// more of them with every step of the stride.
static constexpr int64_t kMaxSharedStride = 4;

bool pool::hasConstantSteps(const AxisGeometry &axis) {
  return !axis.isAdaptive && axis.stride.getConstant() &&
         axis.dilation.getConstant();
}

bool pool::isRegular(const AxisGeometry &axis, int64_t taps) {
  return hasConstantSteps(axis) && axis.kernel.getConstant() &&
         axis.kernel.isAtMost(taps);
}

bool pool::overlaps(const AxisGeometry &axis) {
  return isRegular(axis) && (axis.kernel - axis.stride).isAtLeast(1) &&
         !axis.outputSize.is(1);
}

int64_t Span::chooseCount(const AxisGeometry &axis, Index limit) {
  if (!overlaps(axis) || !axis.dilation.is(1) ||
      !axis.stride.isAtMost(kMaxSharedStride))
    return 1;
  // Windows that are far apart share too little to be worth the registers.
  if (axis.stride.isAtLeast(3))
    limit = min(limit, ceilDiv(axis.kernel, axis.stride));
  limit = max(min(limit, axis.outputSize).getBounds().high, Index(1));
  // Spans of about one size leave the fewest spare windows.
  if (axis.outputSize.getConstant() && axis.outputSize.isAtLeast(1))
    limit = ceilDiv(axis.outputSize, ceilDiv(axis.outputSize, limit));
  return limit.getBounds().high;
}

double Span::estimateReads(const AxisGeometry &axis, int64_t count) {
  auto windows = static_cast<double>(count);
  return (estimateTaps(axis) + (windows - 1) * estimateStride(axis)) / windows;
}

Span::Span(const AxisGeometry &axis, Index first, int64_t count)
    : axis(axis), first(first), count(count),
      mayOverrun(!(axis.outputSize % count).is(0)) {}

Index Span::getOutput(int64_t index) const {
  Index output = first + index;
  return mayOverrun && index > 0 ? min(output, axis.outputSize - 1) : output;
}

ClampedTap Span::getTap(const StateBuilder &builder, int64_t tap) const {
  Index distance = tap * axis.dilation;
  Index position = axis.getStart(first) + distance, clamped = position;
  if (axis.isAlwaysInside() && !mayOverrun)
    return {position, nullptr};

  bool mayBePadding = false;
  if (!(axis.padBefore - distance).isAtMost(0)) {
    clamped = max(clamped, 0);
    mayBePadding = true;
  }
  if (!(axis.overhang + distance + 1 - axis.getExtent()).isAtMost(0)) {
    clamped = min(clamped, axis.inputSize - 1);
    mayBePadding |= !axis.overhang.is(0);
  }
  // Unless taps are far apart, the nearest element is in the window anyway.
  if (!mayBePadding || (builder.reduction.isIdempotent() && !axis.mayMissInput))
    return {clamped, nullptr};
  return {clamped, builder.b.materialize(position.equals(clamped))};
}

/// Whether every tap of every window of `span` is on the input.
static Condition isInside(const Span &span) {
  const AxisGeometry &axis = span.axis;
  Condition inside =
      Condition(axis.padBefore.is(0)) | (axis.getStart(span.first) >= 0);
  if (!span.mayOverrun && axis.overhang.is(0))
    return inside;
  Index end = axis.getStart(span.first + (span.count - 1)) + axis.getExtent();
  return inside & (end <= axis.inputSize);
}

void pool::splitOnBorder(Emitter &b, const Span &span,
                         function_ref<void(const Span &)> body) {
  Span inside = span;
  inside.axis = span.axis.assumeInside();
  inside.mayOverrun = false;
  emitIf(b, isInside(span), [&] { body(inside); }, [&] { body(span); });
}

namespace {

/// Window `w` has the taps from `w * stride` up to `w * stride + kernel`.
class SpanReducer {
public:
  SpanReducer(const Span &span, const SpanTaps &taps,
              function_ref<StateList(Index)> read)
      : span(span), taps(taps), read(read),
        stride(span.axis.stride.getBounds().low),
        kernel(span.axis.kernel.getBounds().low) {}

  SmallVector<StateList> run();

private:
  /// Reduces the windows from `low` up to and with `high`, unrolled.
  void reduce(int64_t low, int64_t high);
  /// Completes those windows, given the taps that they all share. Each half
  /// adds what it shares, and so on down.
  void complete(const StateList &shared, int64_t low, int64_t high);
  /// Reduces the first window's taps from `begin` on, in a loop.
  StateList loopOverTaps(int64_t begin);
  /// Combines `partial`, unless it is empty, and the taps from `begin` up to
  /// `end`, unrolled.
  StateList addTaps(const StateList &partial, int64_t begin, int64_t end);

  const Span &span;
  const SpanTaps &taps;
  function_ref<StateList(Index)> read;
  /// Used only where they are static.
  int64_t stride, kernel;
  DenseMap<int64_t, StateList> known;
  SmallVector<StateList> results;
};

} // namespace

StateList SpanReducer::addTaps(const StateList &partial, int64_t begin,
                               int64_t end) {
  SmallVector<StateList> lists;
  if (!partial.empty())
    lists.push_back(partial);
  for (int64_t tap : llvm::seq(begin, end)) {
    if (!known.contains(tap)) {
      auto [position, isOnInput] = span.getTap(taps.builder, tap);
      known[tap] = taps.builder.keepIf(isOnInput, read(position), taps.limits);
    }
    lists.push_back(known[tap]);
  }
  return taps.builder.combine(lists);
}

StateList SpanReducer::loopOverTaps(int64_t begin) {
  const StateBuilder &builder = taps.builder;
  Interval range = span.axis.getTapsOnInput(span.first);
  return emitFold(builder.b, {max(range.begin, begin), range.end}, 1,
                  builder.getIdentity(taps.lanes, taps.limits),
                  [&](Index tap, ValueRange partial) {
                    return builder.combine({partial, read(span.axis.getPosition(
                                                         span.first, tap))});
                  });
}

void SpanReducer::complete(const StateList &shared, int64_t low, int64_t high) {
  if (low == high) {
    results.push_back(shared);
    return;
  }
  int64_t middle = (low + high) / 2;
  complete(addTaps(shared, middle * stride, high * stride), low, middle);
  complete(
      addTaps(shared, low * stride + kernel, (middle + 1) * stride + kernel),
      middle + 1, high);
}

void SpanReducer::reduce(int64_t low, int64_t high) {
  int64_t begin = high * stride, end = (low * stride) + kernel;
  if (begin < end) {
    complete(addTaps({}, begin, end), low, high);
    return;
  }
  int64_t middle = (low + high) / 2;
  reduce(low, middle);
  reduce(middle + 1, high);
}

SmallVector<StateList> SpanReducer::run() {
  int64_t firstShared = (span.count - 1) * stride;
  if (!span.axis.isAdaptive && span.axis.kernel.getConstant() &&
      kernel - firstShared <= taps.maxUnrolled)
    reduce(0, span.count - 1);
  else
    complete(loopOverTaps(firstShared), 0, span.count - 1);
  return results;
}

SmallVector<StateList> Span::reduce(const SpanTaps &taps,
                                    function_ref<StateList(Index)> read) const {
  return SpanReducer(*this, taps, read).run();
}
