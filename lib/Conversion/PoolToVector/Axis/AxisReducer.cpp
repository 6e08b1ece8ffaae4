//===- AxisReducer.cpp - Reducing the windows of one axis in groups -------===//

#include "Conversion/PoolToVector/Axis/AxisReducer.h"

using namespace mlir;
using namespace mlir::pool;

/// A span keeps its windows in registers, and beats a band up to this many
/// steps of taps.
static constexpr int64_t kMaxSpanSteps = 16;

AxisReducer AxisReducer::choose(const AxisGeometry &axis,
                                const Problem &problem, bool isOuter) {
  AxisReducer reducer;
  reducer.count = Bands::chooseCount(axis, isOuter);
  reducer.isBand = reducer.count > 1 &&
                   (Span::chooseCount(axis, 2) == 1 ||
                    !(axis.kernel / axis.stride).isAtMost(kMaxSpanSteps));
  if (reducer.isBand) {
    // A step has a running state, a tap and what it kept, for each vector.
    reducer.vectors = problem.target.registers.vectors < 4 * Bands::kVectors
                          ? 1
                          : Bands::kVectors;
    reducer.reads = Bands::estimateReads(axis, reducer.count);
    reducer.work = Bands::kWork;
    reducer.instructions = Bands::kInstructions;
    return reducer;
  }
  int64_t parts = problem.countParts();
  reducer.count = Span::chooseCount(axis, problem.countLiveStates() / 2);
  reducer.maxUnrolled = Span::kMaxUnrolled / parts / parts;
  reducer.reads = Span::estimateReads(axis, reducer.count);
  reducer.work.combines = std::log2(reducer.count);
  reducer.work.steps = 2.0 / static_cast<double>(reducer.count);
  // Each tap is a load, a combine and an address, on the border and off it.
  double taps = reducer.reads * static_cast<double>(reducer.count);
  reducer.instructions =
      6 * parts * std::min<int64_t>(std::lround(taps), 2 * reducer.maxUnrolled);
  return reducer;
}

void WindowGroup::forEach(const Kernel &kernel, const AxisReducer &reducer,
                          const AxisGeometry &axis, Interval outputs,
                          function_ref<void(const WindowGroup &)> body) {
  if (reducer.isBand) {
    Bands(axis, reducer.count)
        .forEach(kernel.b, outputs, [&](Index first, Index windows) {
          body({kernel, reducer, Span(axis, first), windows});
        });
    return;
  }
  emitFor(kernel.b, outputs, reducer.count, [&](Index first) {
    Span span(axis, first, reducer.count);
    body({kernel, reducer, span, span.getWindows().end});
  });
}

void WindowGroup::splitOnBorder(
    function_ref<void(const WindowGroup &)> body) const {
  if (reducer.isBand)
    return body(*this);
  pool::splitOnBorder(kernel.b, span, [&](const Span &known) {
    body({kernel, reducer, known, size});
  });
}

Index WindowGroup::getOutput(Index index) const {
  if (reducer.isBand)
    return Bands(span.axis, reducer.count).getOutput(span.first, index);
  return index.getConstant() ? span.getOutput(*index.getConstant())
                             : span.first + index;
}

void WindowGroup::reduce(
    int64_t lanes, TapLimits limits, BufferGroup &spare,
    function_ref<StateList(Index)> read,
    function_ref<void(Index, const StateList &)> take) const {
  if (reducer.isBand)
    return Bands(span.axis, reducer.count)
        .reduce(kernel, span.first, size, lanes, limits, spare, read, take);
  SmallVector<StateList> windows =
      span.reduce({kernel, {lanes}, limits, reducer.maxUnrolled}, read);
  for (int64_t index : llvm::reverse(llvm::seq(span.count)))
    take(index, windows[index]);
}
