//===- RowLanes.cpp - A vector of outputs along a row ---------------------===//

#include "Conversion/PoolToVector/Kernels/RowLanes.h"

#include "Support/Casts.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::pool;

/// A load of fewer bits than this saves nothing more.
static constexpr int64_t kShortLoadBits = 128;

bool RowLanes::suits(const Problem &problem) {
  const AxisGeometry &columns = problem.view.getColumns();
  return problem.hasFewChannels() && isRegular(columns) &&
         !columns.outputSize.is(1);
}

RowLanes::RowLanes(const Kernel &kernel, Index first, int64_t lanes)
    : first(first), lanes(lanes), kernel(kernel),
      columns(kernel.view.getColumns()), channels(kernel.view.inner),
      stride(*columns.stride.getConstant()) {}

Index RowLanes::getTapOffset(Index tap) const {
  return first * stride + columns.getPosition(0, tap) * channels;
}

SmallVector<int64_t> RowLanes::getLaneOffsets(const Order &order) const {
  int64_t pixel = channels.getConstant().value_or(1);
  return llvm::map_to_vector(order, [&](int64_t lane) {
    return (lane / pixel * pixel * stride) + (lane % pixel);
  });
}

StateList RowLanes::pick(ArrayRef<Value> wide) const {
  return stride == 1
             ? StateList(wide)
             : kernel.shuffle(wide, wide, getLaneOffsets(getNaturalOrder()));
}

unsigned RowLanes::getLaneBits() const {
  return kernel.reduction.getLaneType(TapLimits::of(kernel.view.axes))
      .getIntOrFloatBitWidth();
}

RowLanes::Order RowLanes::getPickingOrder() const {
  // Shuffles are cheap within each half of a 256-bit register. So each half
  // takes what it can from the same half of the `stride` registers that it is
  // picked from, and one shuffle across halves sorts the result.
  int64_t halfBits = kernel.target.lanes.shuffleBits,
          half = halfBits / getLaneBits();
  if (half == 0 || 2 * halfBits != kernel.target.registers.bits ||
      !channels.is(1) || half % stride != 0 || lanes % (2 * half) != 0)
    return getNaturalOrder();
  int64_t run = half / stride;
  return llvm::map_to_vector(llvm::seq(lanes), [&](int64_t at) {
    int64_t inRegister = at % (2 * half), source = at % half / run;
    return at - inRegister + ((2 * source) + (inRegister / half)) * run +
           (at % run);
  });
}

Index RowLanes::getExcess() const {
  return max((columns.getExtent() - stride) * channels, 0);
}

int64_t RowLanes::getRestLanes() const {
  // A short load seldom straddles two cache lines. With several channels, the
  // shuffles that it takes cost more than that saves.
  if (!channels.is(1) && stride > 1)
    return getWideLanes();
  int64_t least = std::max<int64_t>(*getExcess().getConstant(),
                                    kShortLoadBits / getLaneBits());
  return std::min<int64_t>(llvm::PowerOf2Ceil(least), getWideLanes());
}

Interval RowLanes::getReach() const {
  return {getTapOffset(0), getTapOffset(0) + lanes * stride + getExcess()};
}

Condition RowLanes::isInside() const {
  Interval reach = getReach();
  Condition startsInside = reach.begin >= 0;
  return startsInside & (reach.end <= columns.inputSize * channels);
}

Values RowLanes::getMasks() const {
  return llvm::map_to_vector(
      llvm::seq(*columns.kernel.getConstant()),
      [&](int64_t tap) { return getMask(tap, getPickingOrder()); });
}

StateList RowLanes::reduceAcross(ArrayRef<Value> masks, bool isReadCostly,
                                 function_ref<StateList(Chunk)> read) const {
  SmallVector<StateList> taps = readTaps(isReadCostly, read);
  for (auto [tap, mask] : llvm::zip_equal(taps, masks))
    tap = kernel.keepIf(mask, tap, TapLimits::of(kernel.view.axes));
  return sortLanes(kernel.combine(taps));
}

StateList RowLanes::sortLanes(ArrayRef<Value> list) const {
  return kernel.shuffle(list, list, invertPermutationVector(getPickingOrder()));
}

Value RowLanes::getPositions(Index start, Type type) const {
  Emitter &b = kernel.b;
  Value offsets = getLaneConstants(b, getLaneOffsets(getPickingOrder()),
                                   type.getIntOrFloatBitWidth());
  return b.emit<arith::AddIOp>(
      broadcastLike(b, convert(b, start, type), offsets.getType()), offsets);
}

SmallVector<StateList>
RowLanes::readTaps(bool isReadCostly,
                   function_ref<StateList(Chunk)> read) const {
  Index spacing = columns.dilation * channels;
  auto taps = llvm::seq(*columns.kernel.getConstant());
  bool fitsTwoRuns = getExcess().getConstant() && getExcess().isAtMost(lanes);
  if (stride == 1 && !(isReadCostly && fitsTwoRuns))
    return llvm::map_to_vector(
        taps, [&](int64_t tap) { return read({tap * spacing, lanes}); });

  // A second run ends at the last tap, for what the first is too short for.
  int64_t wide = getWideLanes(), excess = *getExcess().getConstant();
  int64_t restLanes = getRestLanes();
  StateList run = read({0, wide});
  StateList rest =
      excess > 0 ? read({wide + excess - restLanes, restLanes}) : run;
  // A shuffle of two vectors lowers well only if they are equally long.
  auto pickFrom = [&](const StateList &front, int64_t length,
                      ArrayRef<int64_t> places) {
    return kernel.shuffle(front, kernel.fit(rest, length), places);
  };
  Order order = getPickingOrder();
  SmallVector<int64_t> positions = invertPermutationVector(order);
  SmallVector<StateList> picked;
  for (int64_t tap : taps) {
    // A tap that is a stride after another has its elements, one lane on.
    int64_t shift = tap * *spacing.getConstant();
    bool follows = spacing.is(1) && shift >= stride && restLanes <= lanes;
    int64_t length = follows ? lanes : wide;
    SmallVector<int64_t> places = getLaneOffsets(order);
    for (int64_t &place : places) {
      place += shift;
      if (place >= wide)
        place += length - wide + restLanes - excess;
      else if (follows)
        place = positions[place / stride];
    }
    picked.push_back(
        pickFrom(follows ? picked[tap % stride] : run, length, places));
  }
  return picked;
}

Value RowLanes::getMask(Index tap, const Order &order) const {
  SmallVector<int64_t> offsets = getLaneOffsets(order);
  int64_t all = *llvm::max_element(offsets) + 1;
  auto locate = [&](Index pixel) {
    return clamp(pixel * channels - getTapOffset(tap), 0, all);
  };
  Index distance = tap * columns.dilation, begin = 0, end = all;
  if (!(columns.padBefore - distance).isAtMost(0))
    begin = locate(0);
  if (!(columns.overhang + distance + 1 - columns.getExtent()).isAtMost(0))
    end = locate(columns.inputSize);
  if (begin.is(0) && end.is(all))
    return nullptr;
  return getLanesWithin(kernel.b, offsets, {begin, end}, getLaneBits());
}

Value RowLanes::countTaps() const {
  const PoolSpec &spec = kernel.job.spec;
  if (!spec.getIf<AverageOptions>() || spec.getDivisor() ||
      pool::countTaps(columns, Index::unknown(), spec.countsPadding())
          .getConstant())
    return nullptr;
  Emitter &b = kernel.b;
  auto type = VectorType::get(getCarriedLanes(lanes), b.getI32Type());
  Order order = getNaturalOrder();
  order.resize(type.getNumElements());
  // The taps before a position are those that start below it, in steps of the
  // dilation.
  auto countBefore = [&](Index pixel) {
    Index spacing = columns.dilation * channels,
          reach = columns.kernel * spacing;
    Index distance =
        clamp(pixel * channels - getTapOffset(0), 0, reach + getWideLanes());
    auto spread = [&](Index number) {
      return broadcastLike(b, convert(b, number, b.getI32Type()), type);
    };
    Value room = b.emit<arith::SubIOp>(
        spread(distance), getLaneConstants(b, getLaneOffsets(order), 32));
    room = b.emit<arith::MinSIOp>(b.emit<arith::MaxSIOp>(room, spread(0)),
                                  spread(reach));
    return divideLanes(b, b.emit<arith::AddIOp>(room, spread(spacing - 1)),
                       spread(spacing), (reach + spacing).getBounds().high);
  };
  auto countSome = [&] {
    bool countsPadding = spec.countsPadding();
    Value skipped = countBefore(countsPadding ? 0 - columns.padBefore : 0);
    return Values{b.emit<arith::SubIOp>(
        countBefore(columns.inputSize + (countsPadding ? columns.padAfter : 0)),
        skipped)};
  };
  auto countAll = [&] {
    return Values{b.intConstant(type, *columns.kernel.getConstant())};
  };
  return emitChoice(b, isInside(), countAll, countSome).front();
}

Values RowLanes::prepare(ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs,
                         Value counts) const {
  Emitter &b = kernel.b;
  SmallVector<AxisGeometry, 3> allAxes(axes);
  SmallVector<Index, 3> allOutputs(outputs);
  allAxes.push_back(counts ? AxisGeometry() : columns.assumeInside());
  allOutputs.push_back(0);
  Divisor divisor = getDivisor(b, kernel.job.spec, allAxes, allOutputs);
  if (counts) {
    Value others = convert(b, divisor.count, b.getI32Type());
    divisor = {b.emit<arith::MulIOp>(
                   counts, broadcastLike(b, others, counts.getType())),
               divisor.mayBeZero || columns.mayMissInput,
               (divisor.most * columns.kernel).getBounds().high};
  }
  return kernel.reduction.prepare(b, divisor, TapLimits::of(kernel.view.axes));
}

void RowLanes::foldRows(
    const Span &depth, const AxisGeometry &rows, Interval band, Value counts,
    ValueRange initial,
    function_ref<Values(Index, ValueRange, ValueRange)> body) const {
  Emitter &b = kernel.b;
  // A constant divisor may be prepared in another form, so every row's is
  // prepared as if the row were not known.
  auto prepareAny = [&](Index y) {
    return prepare({depth.axis, rows},
                   {depth.first, Index::opaque(b, b.materialize(y))}, counts);
  };
  Values held = prepareAny(band.begin);
  if (held.empty() || (rows.isAlwaysInside() && !rows.isAdaptive)) {
    emitFold(b, band, 1, initial,
             [&](Index y, ValueRange before) { return body(y, held, before); });
    return;
  }
  // The loop carries it. LLVM would move one from ahead of the loop into it.
  size_t count = held.size();
  llvm::append_range(held, initial);
  Interval inside = rows.getInsideOutputs();
  emitFold(b, band, 1, held, [&](Index y, ValueRange before) {
    Condition followsInside = y > inside.begin;
    Values after = emitChoice(
        b, followsInside & (y < inside.end),
        [&] { return Values(before.take_front(count)); },
        [&] { return prepareAny(y); });
    llvm::append_range(after, body(y, after, before.drop_front(count)));
    return after;
  });
}
