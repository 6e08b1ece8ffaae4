//===- IndexingMaps.cpp - The window in a linalg op's maps ----------------===//

#include "Conversion/LinalgToPool/IndexingMaps.h"
#include "Support/Tensors.h"
#include "mlir/Analysis/FlatLinearValueConstraints.h"

using namespace mlir;
using namespace mlir::pool;

/// Reads `index`, which should be `output * stride + tap * dilation`. Either
/// term may be missing.
static std::optional<LinalgWindow::Dim>
readDim(AffineExpr index, AffineMap window, AffineMap output) {
  SmallVector<int64_t> factors;
  unsigned numLoops = output.getNumDims();
  if (failed(getFlattenedAffineExpr(index, numLoops, 0, &factors)) ||
      factors.size() != numLoops + 1 || factors.back() != 0)
    return std::nullopt;
  LinalgWindow::Dim dim;
  for (unsigned loop : llvm::seq(numLoops)) {
    if (factors[loop] == 0)
      continue;
    AffineExpr own = getAffineDimExpr(loop, index.getContext());
    std::optional<unsigned> tap = window.getResultPosition(own);
    if (factors[loop] < 0 || (tap ? dim.tap : dim.output))
      return std::nullopt;
    (tap ? dim.tap : dim.output) = tap ? tap : output.getResultPosition(own);
    (tap ? dim.dilation : dim.stride) = factors[loop];
  }
  return dim;
}

std::optional<LinalgWindow> LinalgWindow::read(linalg::LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1)
    return std::nullopt;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  // Each loop runs over the result or over the window.
  if (!concatAffineMaps({maps[2], maps[1]}, op.getContext()).isPermutation())
    return std::nullopt;
  LinalgWindow read;
  read.window = op.getDpsInputOperand(1)->get();
  SmallVector<unsigned> axes, taps, outputs;
  for (auto [position, index] : llvm::enumerate(maps[0].getResults())) {
    std::optional<Dim> dim = readDim(index, maps[1], maps[2]);
    if (!dim)
      return std::nullopt;
    if (dim->tap || !dim->output || dim->stride != 1)
      axes.push_back(position);
    taps.append(dim->tap.has_value(), dim->tap.value_or(0));
    outputs.append(dim->output.has_value(), dim->output.value_or(0));
    read.dims.push_back(*dim);
  }
  llvm::sort(taps);
  if (axes.empty() || !llvm::equal(taps, llvm::seq(maps[1].getNumResults())) ||
      !llvm::equal(outputs, llvm::seq(maps[2].getNumResults())))
    return std::nullopt;

  // A dimension that is left over is an axis whose window is one element.
  unsigned rank = read.dims.size(), end = std::max(axes.back() + 1, rank - 1);
  unsigned outer = end == rank ? 2 : 1;
  read.layout = end == rank ? Layout::ChannelsFirst : Layout::ChannelsLast;
  read.first = std::min(axes.front(), outer);
  read.numAxes = end - read.first;
  read.numMissing = outer - read.first;
  return read.numAxes <= 3 ? std::optional(read) : std::nullopt;
}

SmallVector<MixedAxis, 3> LinalgWindow::getAxes(Emitter *b) const {
  return llvm::map_to_vector<3>(
      ArrayRef(dims).slice(first, numAxes), [&](const Dim &dim) {
        return MixedAxis{dim.tap ? getSize(b, window, *dim.tap) : 1, dim.stride,
                         dim.dilation, 0, 0};
      });
}

SmallVector<Index> LinalgWindow::getInputShape(ArrayRef<Index> own) const {
  SmallVector<Index> shape(numMissing, 1);
  llvm::append_range(shape, own);
  return shape;
}

SmallVector<Index> LinalgWindow::getResultShape(ArrayRef<Index> own) const {
  return getInputShape(llvm::map_to_vector(
      dims, [&](const Dim &dim) { return dim.output ? own[*dim.output] : 1; }));
}
