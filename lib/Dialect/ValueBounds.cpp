//===- ValueBounds.cpp - The sizes of results, for MLIR's analysis --------===//

#include "Dialect/Interfaces.h"
#include "Dialect/PoolGeometry.h"
#include "Dialect/PoolSpec.h"
#include "Support/Tensors.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::pool;

/// The number `key` of `axis`, as a constant or as the operand that holds it.
static OpFoldResult findNumber(PoolOpInterface op, StringRef key,
                               unsigned axis) {
  WindowAttr stated = op.getWindow();
  auto next = op.getWindowValues().begin();
  SmallVector<OpFoldResult, 3> numbers;
  MixedWindow::get(stated.getAxes(), stated.getPadding(), stated.getRounding())
      .forEachNumber([&](WindowNumber number) {
        std::optional<int64_t> constant = number.value.getConstant();
        OpFoldResult mixed =
            constant ? getAsIndexOpFoldResult(op.getContext(), *constant)
                     : OpFoldResult(*next++);
        if (number.key == key)
          numbers.push_back(mixed);
      });
  return numbers[axis];
}

static void boundSize(PoolOpInterface op, Value result, int64_t dim,
                      ValueBoundsConstraintSet &set) {
  PoolSpec spec = PoolSpec::read(op);
  size_t axis = dim - getSpatialDim(spec.layout, 0);
  AffineExpr input = set.getExpr(op.getInput(), dim);
  if (!spec.destinations.empty())
    set.bound(result)[dim] == set.getExpr(spec.destinations.front(), dim);
  if (axis >= spec.window.axes.size()) {
    set.bound(result)[dim] == input;
    return;
  }
  MixedAxis &along = spec.window.axes[axis];
  if (!along.kernel && !spec.allowsEmpty)
    set.bound(result)[dim] == set.getExpr(findNumber(op, "outputs", axis));
  if (!along.kernel || !along.stride.isAtLeast(1) ||
      !along.stride.getConstant())
    return;

  // The least input gives one window, and each stride more gives another.
  AxisGeometry geometry(spec.window.getClamped(), axis,
                        Index::unknown({0, kMaxSize}));
  along.padBefore = along.padAfter = 0;
  std::optional<int64_t> least =
      getMinInputSize(spec.window, axis).getConstant();
  if (!least)
    return;
  input = input + set.getExpr(findNumber(op, "pad_before", axis)) +
          set.getExpr(findNumber(op, "pad_after", axis));
  AffineExpr windows =
      (input - *least).floorDiv(*along.stride.getConstant()) + 1;
  if (!spec.allowsEmpty && !geometry.mayDropLast) {
    set.bound(result)[dim] == windows;
    return;
  }
  set.bound(result)[dim] >= windows - (geometry.mayDropLast ? 1 : 0);
  if (!spec.allowsEmpty)
    set.bound(result)[dim] <= windows;
}

namespace {
template <typename OpT>
struct BoundsModel
    : ValueBoundsOpInterface::ExternalModel<BoundsModel<OpT>, OpT> {
  void populateBoundsForShapedValueDim(Operation *op, Value result, int64_t dim,
                                       ValueBoundsConstraintSet &set) const {
    boundSize(cast<PoolOpInterface>(op), result, dim, set);
  }
};
} // namespace

void pool::attachValueBoundsInterface(MLIRContext &context) {
  attachToPools<BoundsModel>(context);
}
