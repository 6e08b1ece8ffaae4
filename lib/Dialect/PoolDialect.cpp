//===- PoolDialect.cpp - The dialect and its window attribute -------------===//

#include "Dialect/AxisGeometry.h"
#include "Dialect/Rules.h"
#include "TosaPool/Dialect/Pool.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

#include "TosaPool/Dialect/PoolDialect.cpp.inc"
#include "TosaPool/Dialect/PoolEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "TosaPool/Dialect/PoolAttributes.cpp.inc"

namespace {

struct PoolInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation * /*op*/, Region * /*destination*/,
                       bool /*wouldBeCloned*/,
                       IRMapping & /*mapping*/) const final {
    return true;
  }
};

/// A list in a window's syntax, other than the kernel.
struct WindowList {
  StringLiteral key;
  int64_t WindowAxis::*member;

  /// The default is also the least legal value.
  int64_t getDefault() const { return WindowAxis().*member; }
};

} // namespace

static constexpr WindowList kWindowLists[] = {
    {"stride", &WindowAxis::stride},
    {"dilation", &WindowAxis::dilation},
    {"pad_before", &WindowAxis::padBefore},
    {"pad_after", &WindowAxis::padAfter}};

void PoolDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "TosaPool/Dialect/PoolAttributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "TosaPool/Dialect/PoolOps.cpp.inc"
      >();
  addInterfaces<PoolInlinerInterface>();
}

static auto asTuple(const WindowAxis &axis) {
  return std::tie(axis.kernel, axis.stride, axis.dilation, axis.padBefore,
                  axis.padAfter);
}

bool pool::operator==(const WindowAxis &lhs, const WindowAxis &rhs) {
  return asTuple(lhs) == asTuple(rhs);
}

llvm::hash_code pool::hash_value(const WindowAxis &axis) {
  return llvm::hash_value(asTuple(axis));
}

static LogicalResult verifyAxis(EmitErrorFn emitError, const WindowAxis &axis,
                                StringRef name, Padding padding) {
  auto verifyRange = [&](StringRef key, int64_t value,
                         int64_t least) -> LogicalResult {
    if (value >= least && value <= kMaxWindowValue)
      return success();
    return emitError() << key << " along the " << name << " is " << value
                       << ", but must be from " << least << " to "
                       << kMaxWindowValue;
  };
  if (!axis.kernel) {
    if (axis == WindowAxis())
      return success();
    return emitError() << "a kernel over the whole " << name
                       << " takes no stride, dilation or padding";
  }
  if (failed(verifyRange("kernel", *axis.kernel, 1)))
    return failure();
  for (const WindowList &list : kWindowLists)
    if (failed(verifyRange(list.key, axis.*list.member, list.getDefault())))
      return failure();
  if (padding != Padding::Explicit && (axis.padBefore || axis.padAfter))
    return emitError() << stringifyPadding(padding)
                       << " padding excludes explicit padding, but the " << name
                       << " has some";
  return success();
}

LogicalResult WindowAttr::verify(EmitErrorFn emitError,
                                 ArrayRef<WindowAxis> axes, Padding padding,
                                 Rounding /*rounding*/) {
  if (axes.empty() || axes.size() > 3)
    return emitError() << "a kernel has 1 to 3 spatial axes, but this one has "
                       << axes.size();
  for (auto [index, axis] : llvm::enumerate(axes))
    if (failed(verifyAxis(emitError, axis, getAxisName(index, axes.size()),
                          padding)))
      return failure();
  return verifyTapCount(emitError,
                        llvm::map_to_vector(axes, [](const WindowAxis &axis) {
                          return axis.kernel.value_or(1);
                        }));
}

static ParseResult parseWindowList(AsmParser &parser, const WindowList &list,
                                   MutableArrayRef<WindowAxis> axes) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> values;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parser.parseInteger(values.emplace_back());
      }))
    return failure();
  if (values.size() != axes.size())
    return parser.emitError(loc) << list.key << " has " << values.size()
                                 << " entries, but kernel has " << axes.size();
  for (auto [axis, value] : llvm::zip_equal(axes, values))
    axis.*list.member = value;
  return success();
}

template <typename Enum>
static ParseResult parseEnum(AsmParser &parser, Enum &value) {
  FailureOr<Enum> parsed = FieldParser<Enum>::parse(parser);
  value = parsed.value_or(value);
  return LogicalResult(parsed);
}

Attribute WindowAttr::parse(AsmParser &parser, Type /*type*/) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<WindowAxis> axes;
  Padding padding = Padding::Explicit;
  Rounding rounding = Rounding::Floor;

  auto parseKernel = [&]() -> ParseResult {
    WindowAxis &axis = axes.emplace_back();
    if (succeeded(parser.parseOptionalStar()))
      return success();
    return parser.parseInteger(axis.kernel.emplace());
  };
  llvm::StringSet<> seen = {"kernel"};
  auto parseEntry = [&]() -> ParseResult {
    SMLoc keyLoc = parser.getCurrentLocation();
    StringRef key;
    if (parser.parseKeyword(&key) || parser.parseEqual())
      return failure();
    if (!seen.insert(key).second)
      return parser.emitError(keyLoc) << key << " is given twice";
    for (const WindowList &list : kWindowLists)
      if (key == list.key)
        return parseWindowList(parser, list, axes);
    if (key == "padding")
      return parseEnum(parser, padding);
    if (key == "rounding")
      return parseEnum(parser, rounding);
    return parser.emitError(keyLoc) << "a window has no '" << key << "'";
  };

  if (parser.parseLess() || parser.parseKeyword("kernel") ||
      parser.parseEqual() ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseKernel))
    return {};
  while (succeeded(parser.parseOptionalComma()))
    if (parseEntry())
      return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<WindowAttr>(loc, parser.getContext(), axes, padding,
                                       rounding);
}

void WindowAttr::print(AsmPrinter &printer) const {
  printer << "<kernel = [";
  llvm::interleaveComma(getAxes(), printer, [&](const WindowAxis &axis) {
    if (axis.kernel)
      printer << *axis.kernel;
    else
      printer << '*';
  });
  printer << ']';
  for (const WindowList &list : kWindowLists) {
    auto values = llvm::map_to_vector(
        getAxes(), [&](const WindowAxis &axis) { return axis.*list.member; });
    if (llvm::all_equal(values) && values.front() == list.getDefault())
      continue;
    printer << ", " << list.key << " = [";
    llvm::interleaveComma(values, printer);
    printer << ']';
  }
  if (getPadding() != Padding::Explicit)
    printer << ", padding = " << stringifyPadding(getPadding());
  if (getRounding() != Rounding::Floor)
    printer << ", rounding = " << stringifyRounding(getRounding());
  printer << '>';
}
