//===- MixedWindow.h - A window of constants and values ---------*- C++ -*-===//
//
// An op keeps its window as an attribute and a list of operands. Everything
// else works on this form, in which each number is an Index.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_MIXEDWINDOW_H
#define TOSAPOOL_LIB_DIALECT_MIXEDWINDOW_H

#include "Support/Index.h"
#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

/// The limit on each number in a window, and on its count of taps.
constexpr int64_t kMaxWindowValue = std::numeric_limits<int32_t>::max();

/// A `WindowAxis` whose numbers may be run-time values.
struct MixedAxis {
  bool isPadded() const { return !padBefore.is(0) || !padAfter.is(0); }
  /// This axis with each number forced into its legal range.
  MixedAxis getClamped() const;

  std::optional<Index> kernel;
  Index stride = 1;
  Index dilation = 1;
  Index padBefore;
  Index padAfter;
  Index outputs = 1;
};

/// A list in a window, other than the kernel.
struct WindowList {
  int64_t getDefault() const { return WindowAxis().*stored; }

  StringLiteral key;
  int64_t least;
  int64_t WindowAxis::*stored;
  Index MixedAxis::*mixed;
};

/// In the order of the syntax, and of the operands.
ArrayRef<WindowList> getWindowLists();

/// One number of a window.
struct WindowNumber {
  /// As in "stride along the height".
  std::string getName() const;

  StringRef key;
  StringRef axisName;
  int64_t least;
  Index &value;
};

struct MixedWindow {
  /// Takes the run-time numbers from `values`. If `b` is null, they are unknown
  /// unless constant; if there are no `values`, they are all unknown.
  static MixedWindow get(ArrayRef<WindowAxis> axes, Padding padding,
                         Rounding rounding, ValueRange values = {},
                         Emitter *b = nullptr);

  /// Visits the numbers in the order of an op's operands.
  void forEachNumber(function_ref<void(WindowNumber)> visit);
  MixedWindow getClamped() const;

  /// The attribute and the operands that say this window.
  WindowAttr getAttribute(MLIRContext *context) const;
  SmallVector<Value> getValues(Emitter &b) const;

  SmallVector<MixedAxis, 3> axes;
  Padding padding = Padding::Explicit;
  Rounding rounding = Rounding::Floor;
};

/// How many operands go with `window`.
unsigned countValues(WindowAttr window);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_MIXEDWINDOW_H
