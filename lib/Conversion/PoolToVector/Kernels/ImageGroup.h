//===- ImageGroup.h - The same window of several images ---------*- C++ -*-===//
//
// Each image has a vector of its own, with lanes along the window. One tree of
// shuffles then folds all their vectors into one.
//
//   plane 0   [a a a a] -+-> [a a c c] -+
//   plane 2   [c c c c] -+              +-> [a b c d]
//   plane 1   [b b b b] -+-> [b b d d] -+
//   plane 3   [d d d d] -+
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_IMAGEGROUP_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_IMAGEGROUP_H

#include "Conversion/PoolToVector/Axis/Chains.h"
#include "Conversion/PoolToVector/Kernels/Kernel.h"

namespace mlir::pool {

struct FoldPlan : KernelPlan {
  void emit(const Kernel &base) const override;

  int64_t lanes = 1;
  /// The images of a group.
  int64_t group = 1;
  Chains chains;
};

class ImageGroup {
public:
  /// The images of a group, whose vectors hold `pixels`. It is a power of two.
  static int64_t chooseSize(const Problem &problem, int64_t pixels) {
    return llvm::bit_floor<uint64_t>(
        std::min(problem.countLiveStates(), pixels));
  }

  /// Emits `body` for each group of the kernel's task. The last moves back to
  /// overlap the one before.
  static void forEach(const Planned<FoldPlan> &kernel,
                      function_ref<void(const ImageGroup &)> body);

  Index getImage(Index index) const { return firstImage + getDistance(index); }
  /// A state for each image. It has `getCarriedLanes`, of which those past the
  /// plan's hold junk.
  StateList getIdentity() const;
  /// Reads the vector that starts `along` after the pixel `spatial` of each
  /// image.
  StateList read(ArrayRef<Index> spatial, Index along) const;
  /// Reduces an even number of `vectors` two at a time, for half of the images
  /// and then for the rest. `locate` gives the pixel at which a vector starts.
  StateList
  reducePairs(Interval vectors,
              function_ref<SmallVector<Index, 3>(Index)> locate) const;
  /// Empties all but the `count` lanes from `first` on.
  StateList keepLanes(const StateList &states, Index first, Index count) const;
  /// Folds the states into one, with a pixel for each image.
  StateList fold(StateList states) const;
  /// Finishes such a state as the result for `outputs`, and stores it.
  void write(ArrayRef<Index> outputs, const StateList &windows,
             TapLimits limits) const;

private:
  ImageGroup(const Planned<FoldPlan> &kernel, Index firstImage)
      : kernel(kernel), firstImage(firstImage) {}

  /// How far the image `index` is from the first. If the task has too few, the
  /// spare ones repeat its last.
  Index getDistance(Index index) const {
    return clamp(kernel.task.images.getLength() - 1, 0, index);
  }

  const Planned<FoldPlan> &kernel;
  Index firstImage;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_IMAGEGROUP_H
