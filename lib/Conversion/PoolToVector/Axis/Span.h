//===- Span.h - Neighbouring windows along one axis -------------*- C++ -*-===//
//
// The windows of a span are reduced together, so that taps which they share are
// read and combined once. For four windows of five taps, at stride 1:
//
//   tap        0 1 2 3 4 5 6 7
//   window 0   c b b a a              a: shared by all four
//   window 1     b b a a c            b: shared by one half
//   window 2       c a a b b          c: a window's own
//   window 3         a a b b c        9 combines, against 16 apart
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SPAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SPAN_H

#include "Conversion/PoolToVector/Axis/StateBuilder.h"

namespace mlir::pool {

/// Whether the stride and the dilation of `axis` are constants.
bool hasConstantSteps(const AxisGeometry &axis);
/// Whether the taps of `axis` are at offsets that are known at compile time,
/// and are at most `taps`.
bool isRegular(const AxisGeometry &axis, int64_t taps = kMaxWindowValue);

/// Whether neighbouring windows along `axis` have taps in common.
bool overlaps(const AxisGeometry &axis);

/// What a span is to reduce.
struct SpanTaps {
  const StateBuilder &builder;
  /// The shape and the types of the lists.
  SmallVector<int64_t> lanes;
  TapLimits limits;
  /// More shared taps than this are read in a loop.
  int64_t maxUnrolled;
};

/// A tap that is safe to read: if it is on padding, the nearest element is read
/// instead.
struct ClampedTap {
  Index position;
  /// Null if the tap is on the input, or if reading the nearest does no harm.
  Value isOnInput;
};

/// The windows of `count` neighbouring outputs. If there are several, the axis
/// has a static kernel and stride, and no dilation.
///
/// The last span of an axis may run past the last output. Its spare windows
/// read valid memory and give junk. They are mapped onto the last output, so
/// results must be stored from the last window to the first.
struct Span {
  /// The most taps that are unrolled, for a state of one value.
  static constexpr int64_t kMaxUnrolled = 16;

  /// How many windows along `axis`, up to `limit`, are worth reducing together.
  static int64_t chooseCount(const AxisGeometry &axis, Index limit);
  /// The taps that each of `count` such windows reads.
  static double estimateReads(const AxisGeometry &axis, int64_t count);

  Span(const AxisGeometry &axis, Index first, int64_t count = 1);

  /// The output of the window `index`.
  Index getOutput(int64_t index) const;
  /// The windows that are not spare, counted from the first.
  Interval getWindows() const { return {0, getOutput(count - 1) - first + 1}; }
  /// The tap `tap`, counted from the first of the first window.
  ClampedTap getTap(const StateBuilder &builder, int64_t tap) const;

  /// Gives a list for each window. `read` gives one for a position on the
  /// input.
  SmallVector<StateList> reduce(const SpanTaps &taps,
                                function_ref<StateList(Index)> read) const;

  AxisGeometry axis;
  Index first;
  int64_t count;
  bool mayOverrun;
};

/// Emits `body` twice: for `span` where it is inside, with no clamps and a
/// constant divisor, and for where it is on a border.
void splitOnBorder(Emitter &b, const Span &span,
                   function_ref<void(const Span &)> body);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_AXIS_SPAN_H
