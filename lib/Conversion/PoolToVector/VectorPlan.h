//===- VectorPlan.h - Which kernel, and how it blocks -----------*- C++ -*-===//
//
// Planning is a pure function of a pool's static facts. The tuning constants
// that kernels read are here, and the others in VectorPlan.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_VECTORPLAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_VECTORPLAN_H

#include "Conversion/FromPoolCommon/Reduction.h"
#include "Conversion/PoolToVector/Common/View.h"

namespace mlir::pool {

/// Each has a file of its own, which opens with a picture of it.
enum class KernelKind : uint8_t {
  // Lanes along the channels.
  Tile,
  Strip,
  Loop,
  // Lanes along a row of outputs.
  Roll,
  Line,
  // Lanes along the taps of one window.
  Sweep,
  Fold,
  // No lanes.
  Scalar
};

/// What must hold at run time for a kernel to be used.
struct Needs {
  Condition areMet(const View &view) const;

  /// One window covers the last two axes, which the kernel then sees as one.
  bool coversPlanes = false;
  /// The least elements in one image, and in the whole input.
  int64_t leastImage = 0, leastInput = 0;
  /// A row has at most `kMaxSweepRow` pixels, and a window `kMaxSweepTaps`
  /// rows.
  bool isCompact = false;
  /// A position in a plane fits the 32-bit lanes that track indices.
  bool hasSmallPlanes = false;
};

/// How to cut a nest of loops over taps into blocks, each of which is summed in
/// narrow lanes and then added to a wide total.
struct Chains {
  /// The taps of a block along each loop. Empty if one block holds them all.
  SmallVector<Index, 3> blockSizes;
  /// Of one lane of one block, of all its lanes, and of a whole window.
  TapLimits block, folded, window;
};

struct KernelPlan {
  KernelKind kind;
  /// What about the pool this kernel suits.
  StringRef reason;
  Needs needs = {};

  /// The length of a full vector.
  int64_t lanes = 1;
  /// Roll: the lengths for the end of a row, longest first.
  SmallVector<int64_t, 2> tailLanes = {};
  /// The vectors that are reduced side by side.
  int64_t group = 1;
  /// The neighbouring windows that are reduced together, down and across.
  int64_t height = 1, width = 1;
  /// The most taps along one axis that are unrolled.
  int64_t maxUnrolled = 1;
  /// Strip and Line: the most outputs of a row that scratch is filled for.
  /// Roll: about how many input elements it stays within at a time.
  int64_t tile = 0;
  /// Loop, Sweep and Fold.
  Chains chains = {};
};

struct VectorPlan {
  /// About how many tasks a parallel kernel makes: enough for many cores, and
  /// few enough that their scratch tensors cost nothing.
  static constexpr int64_t kTasks = 32;
  /// A band of the roll kernel is this many windows high at least, as it reads
  /// again the rows that it shares with the next.
  static constexpr int64_t kMinBandWindows = 4;
  /// The most slices that a vertical pass unrolls.
  static constexpr int64_t kMaxUnrolledDepth = 3;
  /// How many runs of the level below make a run in the line kernel's ladder.
  static constexpr int64_t kRadix = 4;
  /// The sweep kernel's lines stay in the first cache, and its sums in `f32`.
  static constexpr int64_t kMaxSweepRow = 256, kMaxSweepTaps = 96;
  /// Within parts of a register that are this wide, any shuffle is cheap.
  static constexpr int64_t kShuffleBits = 128;

  std::string describe() const;

  /// The first whose needs are met runs. The last needs nothing.
  SmallVector<KernelPlan, 3> kernels;
};

/// What about `job` no kernel takes, if anything.
std::optional<StringRef> findUnsupported(const Job &job);

/// The arithmetic of every kernel but the scalar one.
inline std::unique_ptr<Reduction> createVectorReduction(const Job &job) {
  return Reduction::create(job, Style::Tuned, /*positionBits=*/32);
}

/// Plans a job that has no unsupported.
VectorPlan planVector(const Job &job, int64_t vectorBits);

/// The axis along which the tile kernel's tiles run, and the one across it.
std::pair<AxisGeometry, AxisGeometry> getTileAxes(const View &view);

/// Whether the roll kernel keeps the rows that windows share in registers.
bool carriesRows(const AxisGeometry &rows);

/// How many levels above the input the line kernel builds for `kernel` taps.
int64_t countLevels(int64_t kernel);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_VECTORPLAN_H
