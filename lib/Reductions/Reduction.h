//===- Reduction.h - The arithmetic of a pool -------------------*- C++ -*-===//
//
// A back end decides which taps to combine, and in what order. A Reduction
// decides what combining means, and so is all that differs between ops and
// types. Every one is associative and commutative.
//
//   elements --encode--> state --combine--> state --finish--> results
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_REDUCTIONS_REDUCTION_H
#define TOSAPOOL_LIB_REDUCTIONS_REDUCTION_H

#include "Analysis/Constants.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/PoolSpec.h"
#include "Support/Loops.h"
#include "Support/Target.h"

#include <memory>

namespace mlir::pool {

/// A partial result: one or two scalars, or vectors of one length.
using State = SmallVector<Value, 2>;

/// What `encode` takes.
struct Tap {
  Value elements, positions;
};

/// Bounds on what went into a state, from which its types follow.
struct TapLimits {
  /// Of one window along `axis`.
  static TapLimits of(const AxisGeometry &axis);
  /// Of one window, reduced an axis at a time.
  static TapLimits of(ArrayRef<AxisGeometry> axes);
  /// Of `count` states like this one, combined in turn.
  TapLimits times(int64_t count) const;
  /// The same taps, added one after another.
  TapLimits inOneChain() const { return {taps, taps - 1}; }

  /// How many taps it holds, which an integer must have room for.
  int64_t taps = 1;
  /// The longest chain of additions in it. Each may round a float.
  int64_t steps = 0;
};

/// What an average divides a window by.
struct Divisor {
  /// An `index`, or an `i32` for each lane.
  Value count;
  bool mayBeZero = false;
  /// A bound on it, where it counts taps.
  int64_t most = kMaxWindowValue;
};

/// The reductions that linalg has named ops for.
enum class Combiner : uint8_t { Sum, Max, MaxUnsigned };

/// How a reduction spells its arithmetic. Integers come out the same in each
/// style, and floats within the bound that the manual states.
enum class Style : uint8_t {
  /// In the usual ops, which any consumer of linalg knows.
  Plain,
  /// In what is fastest on a CPU, and calls no library to convert a float.
  Tuned
};

/// A style, and what the tuned one needs to know of the CPU and the input.
struct Arithmetic {
  Style style;
  /// What the tuned style is tuned for.
  const Target *target = nullptr;
  /// Positions in a plane must fit this, as signed.
  unsigned positionBits = 64;
  /// Whether the lanes of states are vectors.
  bool hasVectors = false;
  /// Whether the powers that a norm takes are known to fit an `f32`.
  bool isModerate = false;

  /// Whether floats go into lanes that take subnormal numbers for zero.
  bool flushes() const { return hasVectors && target->lanes.flushesSubnormals; }
};

class Reduction {
public:
  /// The most steps after which an `f32` sum, scaled, is within 1e-5 of the sum
  /// of its magnitudes. Longer chains are in `f64`.
  static constexpr int64_t kMaxStepsInF32 = 150;

  /// For taps of the type `element`.
  static std::unique_ptr<Reduction> create(const PoolSpec &spec, Type element,
                                           Arithmetic arithmetic);
  virtual ~Reduction() = default;

  /// The scalar that each value of an empty state holds.
  virtual SmallVector<TypedAttr, 2> getIdentities(TapLimits limits) const = 0;
  /// The scalar type of a state's first value, which is its widest.
  Type getLaneType(TapLimits limits) const;
  /// An empty state, of vectors or, with no `lanes`, of scalars.
  State getIdentity(Emitter &b, TapLimits limits,
                    std::optional<int64_t> lanes = std::nullopt) const;
  /// Gives `state` the types that `limits` needs.
  State widen(Emitter &b, const State &state, TapLimits limits) const;

  /// Whether counting a tap twice does no harm.
  virtual bool isIdempotent() const { return false; }
  /// Whether it is a max that checks its taps for NaN, two with each check.
  virtual bool checksForNaN() const { return false; }
  /// About how many instructions it takes to encode a tap and combine it.
  virtual double countInstructions() const { return 1; }
  /// Whether a result may be wrong where the target flushes subnormals. The
  /// last value of a state then has each bit that is set in any of its taps.
  virtual bool tracksBits() const { return false; }
  /// The type of `positions`, or null if `encode` takes none.
  virtual Type getPositionType() const { return nullptr; }
  /// `positions` count the elements of a plane in row-major order.
  virtual State encode(Emitter &b, Value elements, Value positions,
                       TapLimits limits) const = 0;
  /// Encodes and combines `taps`, of which none comes before an earlier one.
  virtual State reduceInOrder(Emitter &b, ArrayRef<Tap> taps,
                              TapLimits limits) const;
  /// Combines one or more states of the same types.
  virtual State combine(Emitter &b, ArrayRef<State> states) const = 0;

  /// The part of finishing that depends on the divisor alone.
  virtual Values prepare(Emitter & /*b*/, Divisor /*divisor*/,
                         TapLimits /*limits*/) const {
    return {};
  }
  /// Turns a whole window's state into its result, and any position.
  virtual Values finish(Emitter &b, const State &state, ValueRange prepared,
                        TapLimits limits) const = 0;

  /// The named op that does what `combine` does, if there is one.
  virtual std::optional<Combiner> getCombiner() const { return std::nullopt; }
  /// Whether `encode` does no more than a named op does, which is to extend as
  /// signed, and whether `finish` does nothing at all.
  virtual bool encodesByExtending() const { return false; }
  virtual bool finishesAsIs(TapLimits /*limits*/) const { return false; }
};

/// The divisor of the window for `outputs`. It is constant where every window
/// is whole.
Divisor getDivisor(Emitter &b, const PoolSpec &spec,
                   ArrayRef<AxisGeometry> axes, ArrayRef<Index> outputs);
// For the reductions themselves.

std::unique_ptr<Reduction> createMax(const PoolSpec &spec, Type element,
                                     Arithmetic arithmetic);
std::unique_ptr<Reduction> createArgMax(const PoolSpec &spec, Type element,
                                        unsigned positionBits);
std::unique_ptr<Reduction> createSum(const PoolSpec &spec, Type element,
                                     Arithmetic arithmetic);
std::unique_ptr<Reduction> createNorm(const PoolSpec &spec, Type element,
                                      Arithmetic arithmetic);

/// The count of `divisor`, or 1 where that is 0.
Value getNonZeroCount(Emitter &b, Divisor divisor);

/// The value `part` of each of `states`.
Values getParts(ArrayRef<State> states, unsigned part);

/// Folds `values` with the binary op `OpT`, pairwise to keep chains short.
template <typename OpT, typename... Flags>
Value combineWith(Emitter &b, ArrayRef<Value> values, Flags... flags) {
  if (values.size() == 1)
    return values.front();
  size_t half = values.size() / 2;
  Value left = combineWith<OpT>(b, values.drop_back(half), flags...);
  return b.emit<OpT>(
      left, combineWith<OpT>(b, values.take_back(half), flags...), flags...);
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_REDUCTIONS_REDUCTION_H
