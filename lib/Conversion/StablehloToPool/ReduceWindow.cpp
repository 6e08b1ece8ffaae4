//===- ReduceWindow.cpp - Reading stablehlo.reduce_window -----------------===//

#include "Conversion/StablehloToPool/ReduceWindow.h"
#include "Dialect/Layout.h"
#include "Support/ByName.h"
#include "Support/Storage.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

/// Reads the `count` integers `name`, which are all `absent` by default.
/// Older exporters write a list as a tensor.
static FailureOr<SmallVector<int64_t>> readList(Reason &why, Operation *op,
                                                StringRef name, int64_t count,
                                                int64_t absent) {
  Attribute attribute = findAttribute(op, name);
  if (!attribute && name != "window_dimensions")
    return SmallVector<int64_t>(count, absent);
  if (auto array = dyn_cast_or_null<DenseI64ArrayAttr>(attribute);
      array && array.size() == count)
    return llvm::to_vector(array.asArrayRef());
  if (auto dense = dyn_cast_or_null<DenseIntElementsAttr>(attribute);
      dense && dense.size() == count && dense.getElementType().isInteger(64))
    return llvm::map_to_vector(dense, std::mem_fn(&APInt::getSExtValue));
  return why.invalid() << name << " must hold " << count << " 64-bit integers";
}

/// Fills in how the body of `op` combines two `element`s.
static LogicalResult readBody(Reason &why, Operation *op, Type element,
                              ReduceWindow &read) {
  Block &body = op->getRegion(0).front();
  Type scalar = RankedTensorType::get({}, element);
  if (!llvm::equal(body.getArgumentTypes(), ArrayRef<Type>{scalar, scalar}))
    return why.unsupported() << "its body does not take two elements of the "
                                "input's type";
  StringRef name;
  if (llvm::hasNItems(body, 2) &&
      llvm::equal(body.front().getResultTypes(), ArrayRef(scalar)) &&
      llvm::equal(body.back().getOperands(), body.front().getResults()) &&
      (llvm::equal(body.front().getOperands(), body.getArguments()) ||
       llvm::equal(llvm::reverse(body.front().getOperands()),
                   body.getArguments())))
    name = body.front().getName().getStringRef();

  Type storage = getStorageType(element);
  bool isFloat = isa<FloatType>(element),
       isUnsigned = element.isUnsignedInteger();
  auto choose = [&](StringRef real, StringRef whole, StringRef natural) {
    read.combiner = isFloat ? real : isUnsigned ? natural : whole;
  };
  read.spec.options = MaxOptions{isUnsigned};
  if (name == "stablehlo.add") {
    read.spec.options = SumOptions{storage};
    choose("arith.addf", "arith.addi", "arith.addi");
  } else if (name == "stablehlo.maximum") {
    choose("arith.maximumf", "arith.maxsi", "arith.maxui");
  } else if (name == "stablehlo.minimum") {
    read.spec.before = read.spec.after = getReversal(op->getLoc(), storage);
    choose("arith.minimumf", "arith.minsi", "arith.minui");
  } else {
    return why.unsupported()
           << "its body is not one maximum, minimum or add of its arguments";
  }
  return success();
}

/// Finds the layout whose spatial axes take in each of `axes` that has a
/// window, with as few added axes of 1 as it can.
static LogicalResult readLayout(Reason &why, ArrayRef<MixedAxis> axes,
                                ReduceWindow &read) {
  auto isPlain = [](const MixedAxis &axis) {
    return axis.kernel->is(1) && axis.stride.is(1) && !axis.isPadded();
  };
  static constexpr std::pair<unsigned, unsigned> kAdded[] = {
      {0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 1}};
  MixedAxis unit;
  unit.kernel = 1;
  for (auto [leading, trailing] : kAdded) {
    SmallVector<MixedAxis> all(leading, unit);
    llvm::append_range(all, axes);
    all.append(trailing, unit);
    if (all.size() < 3 || all.size() > 5 || !isPlain(all.front()))
      continue;
    for (Layout layout : {Layout::ChannelsLast, Layout::ChannelsFirst}) {
      if (!isPlain(all[getChannelDim(layout, all.size() - 2)]))
        continue;
      read.spec.layout = layout;
      llvm::append_range(read.spec.window.axes,
                         getSpatial<MixedAxis>(layout, all));
      read.numLeading = leading;
      read.numTrailing = trailing;
      return success();
    }
  }
  return why.unsupported() << "its windows do not lie along one to three "
                              "neighboring axes, with at most two others";
}

SmallVector<Index> ReduceWindow::withUnitDims(ArrayRef<Index> shape) const {
  SmallVector<Index> whole(numLeading, 1);
  llvm::append_range(whole, shape);
  whole.append(numTrailing, 1);
  return whole;
}

FailureOr<ReduceWindow> pool::readReduceWindow(Reason &why, Operation *op) {
  if (op->getNumResults() == 0 ||
      op->getNumOperands() != 2 * op->getNumResults() ||
      op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock() ||
      op->getNumSuccessors() != 0 || !op->getNextNode())
    return why.invalid()
           << "must have an input and an init for each result, "
              "and a body of one block, and not end its own block";
  if (op->getNumResults() > 1)
    return why.unsupported() << "it reduces several inputs at once";
  auto input = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  auto result = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!input || !result || input.getRank() != result.getRank())
    return why.invalid() << "input and result must be tensors of one rank";
  Type element = input.getElementType();
  if (!element.isIntOrFloat() || element.isInteger(1))
    return why.unsupported() << "its elements are " << element;

  ReduceWindow read;
  if (failed(readBody(why, op, element, read)))
    return failure();
  if (result.getElementType() != element ||
      op->getOperand(1).getType() != RankedTensorType::get({}, element))
    return why.invalid() << "the result's elements and the init must be "
                         << element << ", and the init of rank 0";

  int64_t rank = input.getRank();
  SmallVector<int64_t> kernel, strides, dilations, bases, padding;
  auto readInto = [&](SmallVector<int64_t> &list, StringRef name) {
    bool isPadding = &list == &padding;
    auto found =
        readList(why, op, name, isPadding ? 2 * rank : rank, isPadding ? 0 : 1);
    list = found.value_or(list);
    return succeeded(found);
  };
  if (!readInto(kernel, "window_dimensions") ||
      !readInto(strides, "window_strides") ||
      !readInto(dilations, "window_dilations") ||
      !readInto(bases, "base_dilations") || !readInto(padding, "padding"))
    return failure();
  if (llvm::any_of(llvm::concat<int64_t>(kernel, strides, dilations, bases),
                   [](int64_t number) { return number < 1; }))
    return why.invalid()
           << "each window dimension, stride and dilation must be at least 1";
  if (llvm::count(bases, 1) != rank)
    return why.unsupported() << "it dilates its input";

  SmallVector<MixedAxis> axes(rank);
  for (auto [dim, axis] : llvm::enumerate(axes)) {
    read.before.push_back(padding[2 * dim]);
    read.after.push_back(padding[2 * dim + 1]);
    if (std::min(read.before[dim], read.after[dim]) < -kMaxWindowValue)
      return why.invalid() << "padding must be at least " << -kMaxWindowValue;
    axis.kernel = kernel[dim];
    axis.stride = strides[dim];
    axis.dilation = dilations[dim];
    axis.padBefore = max(Index(read.before[dim]), 0);
    axis.padAfter = max(Index(read.after[dim]), 0);
  }
  if (failed(readLayout(why, axes, read)))
    return failure();
  return read;
}
