//===- Pixel.cpp - One pixel, by loops over its taps ----------------------===//

#include "Conversion/PoolToVector/Kernels/Pixel.h"
#include "Conversion/FromPoolCommon/Scan.h"

using namespace mlir;
using namespace mlir::pool;

PixelPlan PixelPlan::get(const Problem &problem) {
  Chains chains =
      Chains::plan(problem.reduction, problem.getWindowLimits(),
                   getMaxTaps(problem.view.axes), /*lanesFolded=*/1);
  int64_t lanes = problem.getLanes(chains.block),
          group = problem.countLiveStates();
  const Target::Registers &registers = problem.target.registers;
  // A sum waits for memory, and longer runs use more of the cache if all taps
  // fall on the same sets.
  if (registers.readsMemory && !problem.reduction.isIdempotent() &&
      (problem.getPixelBytes() % problem.target.memory.getWayBytes()).is(0))
    group *= 2;
  // A tap that fills several registers is long in flight, and so is the next.
  if (problem.target.splitsVectors())
    group = std::max<int64_t>(group - 2, 1);
  // Groups are of about one size, so that the last is not a short one.
  Index vectors = max(ceilDiv(problem.view.inner, lanes), group);
  if (vectors.getConstant())
    group = *ceilDiv(vectors, ceilDiv(vectors, group)).getConstant();
  PixelPlan plan = {chains, lanes, group,
                    problem.isNear(2) ? problem.target.budgets.stepLoads : 1};
  plan.instructions = 40 + 3 * std::max(plan.stepReads, group) +
                      group * problem.countFinishing();
  plan.tail = problem.chooseTail(plan.instructions);
  return plan;
}

void PixelPlan::emit(const Kernel &kernel, Index image,
                     ArrayRef<Index> outputs) const {
  ArrayRef<AxisGeometry> axes = kernel.view.axes;
  SmallVector<Interval, 3> ranges = getTapsOnInput(axes, outputs);
  Values prepared = kernel.prepare(axes, outputs, chains.window);

  auto emitChunks = [&](ArrayRef<Chunk> chunks) {
    auto read = [&](ArrayRef<Index> outer, Index tap) {
      SmallVector<Index, 3> taps(outer);
      taps.push_back(tap);
      return kernel.readPixel(image, getPositions(axes, outputs, taps), chunks,
                              chains.block);
    };
    SmallVector<int64_t> lengths = getLanes(chunks);
    StateList windows =
        chains.reduce(kernel, ranges, lengths, [&](ArrayRef<Interval> block) {
          auto addRow = [&](ArrayRef<Index> outer, ValueRange partial) {
            Interval row = block.back();
            // In a row of odd length, the last tap is read twice.
            auto addPair = [&](Index tap, ValueRange before) {
              return kernel.combine({read(outer, tap),
                                     read(outer, min(tap + 1, row.end - 1)),
                                     before});
            };
            auto addTap = [&](Index tap, ValueRange before) {
              return kernel.combine({before, read(outer, tap)});
            };
            return kernel.reduction.checksForNaN()
                       ? emitFold(kernel.b, row, 2, partial, addPair)
                       : emitUnrolledFold(kernel.b, row,
                                          stepReads / llvm::size(chunks),
                                          partial, addTap);
          };
          return emitFoldNest(kernel.b, block.drop_back(),
                              kernel.getIdentity(lengths, chains.block),
                              addRow);
        });
    kernel.writePixel(image, outputs, chunks, windows, prepared, chains.window);
  };
  forEachChunk(kernel.b, kernel.task.channels, lanes, group, tail, emitChunks);
}
