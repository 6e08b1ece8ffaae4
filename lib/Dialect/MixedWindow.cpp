//===- MixedWindow.cpp - A window of constants and values -----------------===//

#include "Dialect/MixedWindow.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include "Dialect/Layout.h"
#include "Support/Emitter.h"

using namespace mlir;
using namespace mlir::pool;

ArrayRef<WindowList> pool::getWindowLists() {
  static constexpr WindowList kLists[] = {
      {"stride", 1, &WindowAxis::stride, &MixedAxis::stride},
      {"dilation", 1, &WindowAxis::dilation, &MixedAxis::dilation},
      {"pad_before", 0, &WindowAxis::padBefore, &MixedAxis::padBefore},
      {"pad_after", 0, &WindowAxis::padAfter, &MixedAxis::padAfter},
      {"outputs", 0, &WindowAxis::outputs, &MixedAxis::outputs}};
  return kLists;
}

std::string WindowNumber::getName() const {
  return (key + " along the " + axisName).str();
}

/// What the last few minima and maxima say of `value`. A tile states the range
/// of its padding in this way.
static Bounds readBounds(Value value, unsigned depth = 3) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return {*constant, *constant};
  Operation *op = value.getDefiningOp();
  if (depth == 0 || !isa_and_nonnull<arith::MinSIOp, arith::MaxSIOp>(op))
    return {};
  Index lhs = Index::unknown(readBounds(op->getOperand(0), depth - 1));
  Index rhs = Index::unknown(readBounds(op->getOperand(1), depth - 1));
  return (isa<arith::MinSIOp>(op) ? min(lhs, rhs) : max(lhs, rhs)).getBounds();
}

MixedWindow MixedWindow::get(ArrayRef<WindowAxis> axes, Padding padding,
                             Rounding rounding, ValueRange values, Emitter *b) {
  auto read = [&](int64_t stored) -> Index {
    if (!ShapedType::isDynamic(stored))
      return stored;
    if (values.empty())
      return Index::unknown();
    Value value = std::exchange(values, values.drop_front()).front();
    return {b, value, readBounds(value)};
  };
  MixedWindow window = {SmallVector<MixedAxis, 3>(axes.size()), padding,
                        rounding};
  for (auto [mixed, stored] : llvm::zip_equal(window.axes, axes))
    if (stored.kernel)
      mixed.kernel = read(*stored.kernel);
  for (const WindowList &list : getWindowLists())
    for (auto [mixed, stored] : llvm::zip_equal(window.axes, axes))
      mixed.*list.mixed = read(stored.*list.stored);
  return window;
}

void MixedWindow::forEachNumber(function_ref<void(WindowNumber)> visit) {
  for (auto [index, axis] : llvm::enumerate(axes))
    if (axis.kernel)
      visit({"kernel", getAxisName(index, axes.size()), 1, *axis.kernel});
  for (const WindowList &list : getWindowLists())
    for (auto [index, axis] : llvm::enumerate(axes))
      visit({list.key, getAxisName(index, axes.size()), list.least,
             axis.*list.mixed});
}

MixedAxis MixedAxis::getClamped() const {
  MixedAxis clamped = *this;
  auto force = [](Index &number, int64_t least) {
    if (!number.isAtLeast(least) || !number.isAtMost(kMaxWindowValue))
      number = clamp(number, least, kMaxWindowValue);
  };
  if (kernel)
    force(*clamped.kernel, 1);
  for (const WindowList &list : getWindowLists())
    force(clamped.*list.mixed, list.least);
  return clamped;
}

MixedWindow MixedWindow::getClamped() const {
  return {llvm::map_to_vector<3>(axes, std::mem_fn(&MixedAxis::getClamped)),
          padding, rounding};
}

WindowAttr MixedWindow::getAttribute(MLIRContext *context) const {
  auto store = [](Index number) {
    return number.getConstant().value_or(ShapedType::kDynamic);
  };
  SmallVector<WindowAxis, 3> storedAxes(axes.size());
  for (auto [stored, mixed] : llvm::zip_equal(storedAxes, axes)) {
    if (mixed.kernel)
      stored.kernel = store(*mixed.kernel);
    for (const WindowList &list : getWindowLists())
      stored.*list.stored = store(mixed.*list.mixed);
  }
  return WindowAttr::get(context, storedAxes, padding, rounding);
}

SmallVector<Value> MixedWindow::getValues(Emitter &b) const {
  SmallVector<Value> values;
  MixedWindow(*this).forEachNumber([&](WindowNumber number) {
    if (!number.value.getConstant())
      values.push_back(b.materialize(number.value));
  });
  return values;
}

unsigned pool::countValues(WindowAttr window) {
  unsigned count = 0;
  for (const WindowAxis &axis : window.getAxes()) {
    count += axis.kernel == ShapedType::kDynamic;
    for (const WindowList &list : getWindowLists())
      count += axis.*list.stored == ShapedType::kDynamic;
  }
  return count;
}
