//===- Band.cpp - Many windows that share most taps -----------------------===//

#include "Conversion/PoolToVector/Axis/Band.h"
#include "Conversion/PoolToVector/Axis/Span.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// Where each window of a band keeps a row or a plane of scratch, it is this
/// many times shorter than it could be, down to `kFewWindows`.
static constexpr int64_t kRowSaving = 4, kFewWindows = 8;
/// The steps of taps that are planned for, where the kernel is a run-time
/// value.
static constexpr int64_t kRunTimeSteps = 32;

Bands::Bands(const AxisGeometry &axis, int64_t count)
    : count(count), axis(axis) {
  if (count == 1)
    return;
  int64_t stride = *axis.stride.getConstant(),
          dilation = *axis.dilation.getConstant();
  spacing = dilation / std::gcd(stride, dilation);
  step = stride / std::gcd(stride, dilation);
}

int64_t Bands::chooseCount(const AxisGeometry &axis, bool isOuter) {
  if (!hasConstantSteps(axis))
    return 1;
  Bands bands(axis, 2);
  int64_t steps =
      (axis.kernel / bands.step).getConstant().value_or(kRunTimeSteps);
  if (steps < kMinSteps)
    return 1;
  if (isOuter)
    steps = std::max(steps / kRowSaving, std::min(steps, kFewWindows));
  return clamp(ceilDiv(axis.outputSize, bands.spacing), 1, steps)
      .getBounds()
      .high;
}

double Bands::estimateReads(const AxisGeometry &axis, int64_t count) {
  return (estimateTaps(axis) / static_cast<double>(count)) +
         static_cast<double>(Bands(axis, count).step);
}

void Bands::forEach(Emitter &b, Interval outputs,
                    function_ref<void(Index, Index)> body) const {
  // The last window of a band must start within the first.
  Index windows = clamp(axis.kernel / step, 1, count);
  emitFor(b, outputs, windows * spacing, [&](Index start) {
    emitFor(b, {start, min(start + spacing, outputs.end)}, 1, [&](Index first) {
      body(first, min(ceilDiv(outputs.end - first, spacing), windows));
    });
  });
}

void Bands::reduce(const Kernel &kernel, Index first, Index windows,
                   int64_t lanes, TapLimits limits, BufferGroup &scratch,
                   function_ref<StateList(Index)> read,
                   function_ref<void(Index, const StateList &)> take) const {
  Emitter &b = kernel.b;
  // Taps count from the first of the first window, and run on past its end.
  Index start = axis.getStart(first);
  Interval onInput = {ceilDiv(max(0 - start, 0), axis.dilation),
                      ceilDiv(max(axis.inputSize - start, 0), axis.dilation)};
  // No tap past the last window is read, as the input may be scratch that ends
  // there.
  onInput.end = min(onInput.end, (windows - 1) * step + axis.kernel);
  auto add = [&](ValueRange partial, Interval taps) {
    auto addTap = [&](Index tap, ValueRange state) {
      return kernel.combine({state, read(axis.getPosition(first, tap))});
    };
    if (!taps.getLength().is(1))
      return emitFold(
          b, {max(taps.begin, onInput.begin), min(taps.end, onInput.end)}, 1,
          partial, addTap);
    Condition isPastStart = taps.begin >= onInput.begin;
    return emitChoice(
        b, isPastStart & (taps.begin < onInput.end),
        [&] { return addTap(taps.begin, partial); },
        [&] { return Values(partial); });
  };

  StateList none = kernel.getIdentity(lanes, limits);
  emitFold(b, {0, windows}, 1, add(none, {windows * step, axis.kernel}),
           [&](Index back, ValueRange later) {
             Index index = windows - 1 - back, tap = index * step;
             StateList rest = add(later, {tap, tap + step});
             scratch.write(index * lanes, rest);
             return rest;
           });
  emitFold(b, {0, windows}, 1, none, [&](Index index, ValueRange earlier) {
    take(index, kernel.combine({scratch.read(index * lanes, lanes), earlier}));
    Index tap = axis.kernel + index * step;
    return add(earlier, {tap, tap + step});
  });
}
