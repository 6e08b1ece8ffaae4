//===- Target.h - What a CPU has, and its prices ----------------*- C++ -*-===//
//
// A new CPU is a row in Target.cpp. A target changes the speed of the code that
// is emitted, and never its values.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_SUPPORT_TARGET_H
#define TOSAPOOL_LIB_SUPPORT_TARGET_H

#include "Support/Reason.h"

namespace mlir::pool {

/// One number for each kind of thing that a kernel does. A kernel counts them,
/// and a target prices them.
struct Work {
  /// Loading and combining `count` vectors that each start on a pixel.
  static Work read(double count) { return {count, 0, 0, count}; }

  Work operator+(const Work &other) const;
  Work operator*(double factor) const;

  double loads = 0;
  /// Loads that start at any element, and so often straddle two cache lines.
  double unalignedLoads = 0;
  double stores = 0;
  /// Instructions that compute on each lane alone.
  double combines = 0;
  /// Instructions that move lanes.
  double shuffles = 0;
  /// Scalar instructions: those of loops, branches and addresses.
  double steps = 0;
  /// Loads and stores that jump ahead, where a prefetcher might not follow.
  double skips = 0;
};

/// What the instruction for the max of two float vectors does with a NaN.
enum class FloatMax : uint8_t { GivesSecond, DropsNaN, KeepsNaN };

struct Target {
  /// The target `name`. `vectorBits` overrides its width, unless it is 0.
  static FailureOr<Target> find(Reason &why, StringRef name,
                                unsigned vectorBits = 0);

  double price(const Work &work) const;
  /// Whether a vector takes several registers, for its loads too.
  bool splitsVectors() const {
    return !registers.readsMemory && registers.bits > 0 &&
           registers.bits < registers.vectorBits;
  }
  /// If so, this target with twice as many vectors of half the width.
  Target halveVectors() const;

  /// The names that select this row.
  std::array<StringRef, 2> names;

  struct Registers {
    /// The width of a vector register, or 0 if there is none.
    int64_t bits;
    /// The width of the vectors that are emitted. LLVM splits one that is wider
    /// than a register, and a general register holds any that is narrower.
    int64_t vectorBits;
    /// How many such vectors, and how many pointers, a loop may keep live.
    int64_t vectors, pointers;
    /// Whether an instruction can take an operand from memory, so that a load
    /// needs no register and a spill costs little.
    bool readsMemory;
  } registers;

  struct Lanes {
    /// The widest integer and the widest float that a lane can compute in, or 0
    /// if there is none.
    unsigned integerBits, floatBits;
    /// Whether float lanes take subnormal numbers for zero.
    bool flushesSubnormals;
    FloatMax floatMax;
    /// A shuffle is cheap within each part of a register that is this wide.
    int64_t shuffleBits;
    /// Whether one instruction widens neighboring lanes of a register, and
    /// whether a load can widen them.
    bool widensInRegisters, widensInLoads;
    /// Whether the cheapest way to narrow lanes also saturates them.
    bool narrowsBySaturating;
  } lanes;

  struct Memory {
    /// How far a load reaches from its pointer. A loop needs a pointer for each
    /// load that is further.
    int64_t nearBytes;
    /// The first cache, and how many lines can share one of its sets.
    int64_t cacheBytes, cacheWays;
    /// Addresses this far apart compete for one set.
    int64_t getWayBytes() const { return cacheBytes / cacheWays; }
  } memory;

  struct Budgets {
    /// The scratch that a kernel should stay near, and that it must not pass.
    int64_t scratchBytes, maxScratchBytes;
    /// About how many instructions the code of one pool may have.
    int64_t instructions;
    /// About how many loads a step of a loop needs, to hide the loop's own
    /// instructions.
    int64_t stepLoads;
  } budgets;

  /// The time that each kind of work takes, for one emitted vector.
  Work prices;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_TARGET_H
