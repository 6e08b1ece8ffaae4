//===- Syntax.cpp - The custom parts of the ops' syntax -------------------===//

#include "Dialect/Syntax.h"

#include "Dialect/MixedWindow.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::pool;

using Operand = OpAsmParser::UnresolvedOperand;

namespace {

class WindowParser {
public:
  WindowParser(AsmParser &parser, bool takesValues)
      : parser(parser), takesValues(takesValues),
        values(1 + getWindowLists().size()) {}

  ParseResult parse(WindowAttr &window);
  void appendValues(UnresolvedOperands &operands) const {
    for (ArrayRef<Operand> list : values)
      llvm::append_range(operands, list);
  }

private:
  ParseResult parseNumber(int64_t &number, UnresolvedOperands &operands);
  ParseResult parseList(const WindowList &list, UnresolvedOperands &operands);
  ParseResult parseEntry();

  AsmParser &parser;
  bool takesValues;
  SmallVector<WindowAxis> axes;
  Padding padding = Padding::Explicit;
  Rounding rounding = Rounding::Floor;
  llvm::StringSet<> seen = {"kernel"};
  /// The kernel's values, then each list's. The text may have another order.
  SmallVector<SmallVector<Operand, 0>> values;
};

} // namespace

ParseResult WindowParser::parseNumber(int64_t &number,
                                      UnresolvedOperands &operands) {
  number = ShapedType::kDynamic;
  if (!takesValues)
    return succeeded(parser.parseOptionalQuestion())
               ? success()
               : parser.parseInteger(number);
  Operand operand;
  OptionalParseResult parsed =
      static_cast<OpAsmParser &>(parser).parseOptionalOperand(operand);
  if (!parsed.has_value())
    return parser.parseInteger(number);
  operands.push_back(operand);
  return *parsed;
}

ParseResult WindowParser::parseList(const WindowList &list,
                                    UnresolvedOperands &operands) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> numbers;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        return parseNumber(numbers.emplace_back(), operands);
      }))
    return failure();
  if (numbers.size() != axes.size())
    return parser.emitError(loc) << list.key << " has " << numbers.size()
                                 << " entries, but kernel has " << axes.size();
  for (auto [axis, number] : llvm::zip_equal(axes, numbers))
    axis.*list.stored = number;
  return success();
}

template <typename Enum>
static ParseResult parseEnum(AsmParser &parser, Enum &value) {
  FailureOr<Enum> parsed = FieldParser<Enum>::parse(parser);
  value = parsed.value_or(value);
  return LogicalResult(parsed);
}

ParseResult WindowParser::parseEntry() {
  SMLoc loc = parser.getCurrentLocation();
  StringRef key;
  if (parser.parseKeyword(&key) || parser.parseEqual())
    return failure();
  if (!seen.insert(key).second)
    return parser.emitError(loc) << key << " is given twice";
  for (auto [list, operands] :
       llvm::zip_equal(getWindowLists(), llvm::drop_begin(values)))
    if (key == list.key)
      return parseList(list, operands);
  if (key == "padding")
    return parseEnum(parser, padding);
  if (key == "rounding")
    return parseEnum(parser, rounding);
  return parser.emitError(loc) << "a window has no '" << key << "'";
}

ParseResult WindowParser::parse(WindowAttr &window) {
  SMLoc loc = parser.getCurrentLocation();
  auto parseKernel = [&]() -> ParseResult {
    WindowAxis &axis = axes.emplace_back();
    if (succeeded(parser.parseOptionalStar()))
      return success();
    return parseNumber(axis.kernel.emplace(), values.front());
  };
  if (parser.parseLess() || parser.parseKeyword("kernel") ||
      parser.parseEqual() ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseKernel))
    return failure();
  while (succeeded(parser.parseOptionalComma()))
    if (parseEntry())
      return failure();
  if (parser.parseGreater())
    return failure();
  window = WindowAttr::getChecked([&] { return parser.emitError(loc); },
                                  parser.getContext(), ArrayRef(axes), padding,
                                  rounding);
  return success(window != nullptr);
}

Attribute WindowAttr::parse(AsmParser &parser, Type /*type*/) {
  WindowAttr window;
  if (WindowParser(parser, /*takesValues=*/false).parse(window))
    return {};
  return window;
}

ParseResult pool::parseWindow(OpAsmParser &parser, WindowAttr &window,
                              UnresolvedOperands &values) {
  // The attribute in full, or an alias of it.
  if (OptionalParseResult parsed = parser.parseOptionalAttribute(window);
      parsed.has_value())
    return *parsed;
  WindowParser windowParser(parser, /*takesValues=*/true);
  if (windowParser.parse(window))
    return failure();
  windowParser.appendValues(values);
  return success();
}

static void printWindowWith(AsmPrinter &printer, WindowAttr window,
                            function_ref<void()> printNextValue) {
  auto printNumber = [&](int64_t number) {
    if (ShapedType::isDynamic(number))
      printNextValue();
    else
      printer << number;
  };
  printer << "<kernel = [";
  llvm::interleaveComma(window.getAxes(), printer, [&](const WindowAxis &axis) {
    if (axis.kernel)
      printNumber(*axis.kernel);
    else
      printer << '*';
  });
  printer << ']';
  for (const WindowList &list : getWindowLists()) {
    auto numbers =
        llvm::map_to_vector(window.getAxes(), [&](const WindowAxis &axis) {
          return axis.*list.stored;
        });
    if (llvm::all_equal(numbers) && numbers.front() == list.getDefault())
      continue;
    printer << ", " << list.key << " = [";
    llvm::interleaveComma(numbers, printer, printNumber);
    printer << ']';
  }
  if (window.getPadding() != Padding::Explicit)
    printer << ", padding = " << stringifyPadding(window.getPadding());
  if (window.getRounding() != Rounding::Floor)
    printer << ", rounding = " << stringifyRounding(window.getRounding());
  printer << '>';
}

void WindowAttr::print(AsmPrinter &printer) const {
  printWindowWith(printer, *this, [&] { printer << '?'; });
}

void pool::printWindow(OpAsmPrinter &printer, Operation * /*op*/,
                       WindowAttr window, ValueRange values) {
  auto next = values.begin();
  printWindowWith(printer, window, [&] { printer << *next++; });
}

ParseResult pool::parseDivisor(OpAsmParser &parser, IntegerAttr &constant,
                               std::optional<Operand> &value) {
  Operand operand;
  OptionalParseResult parsed = parser.parseOptionalOperand(operand);
  if (!parsed.has_value())
    return parser.parseAttribute(constant, parser.getBuilder().getI64Type());
  value = operand;
  return *parsed;
}

void pool::printDivisor(OpAsmPrinter &printer, Operation * /*op*/,
                        IntegerAttr constant, Value value) {
  if (value)
    printer << value;
  else
    printer << constant.getInt();
}

static ParseResult parseMap(OpAsmParser &parser, StringRef keyword,
                            Region &region, UnresolvedOperands &inputs,
                            SmallVectorImpl<Type> &types) {
  if (failed(parser.parseOptionalKeyword(keyword)))
    return success();
  if (succeeded(parser.parseOptionalLParen()) &&
      (parser.parseOperandList(inputs) || parser.parseColonTypeList(types) ||
       parser.parseRParen()))
    return failure();
  return parser.parseRegion(region, /*arguments=*/{},
                            /*enableNameShadowing=*/true);
}

ParseResult pool::parseMaps(OpAsmParser &parser,
                            SmallVectorImpl<std::unique_ptr<Region>> &regions,
                            UnresolvedOperands &beforeInputs,
                            SmallVectorImpl<Type> &beforeTypes,
                            UnresolvedOperands &afterInputs,
                            SmallVectorImpl<Type> &afterTypes) {
  auto before = std::make_unique<Region>(), after = std::make_unique<Region>();
  if (parseMap(parser, "before", *before, beforeInputs, beforeTypes) ||
      parseMap(parser, "after", *after, afterInputs, afterTypes))
    return failure();
  if (!before->empty() || !after->empty()) {
    regions.push_back(std::move(before));
    regions.push_back(std::move(after));
  }
  return success();
}

static void printMap(OpAsmPrinter &printer, StringRef keyword, Region &region,
                     ValueRange inputs) {
  if (region.empty())
    return;
  printer << ' ' << keyword;
  if (!inputs.empty())
    printer << '(' << inputs << " : " << inputs.getTypes() << ')';
  printer << ' ';
  printer.printRegion(region);
}

void pool::printMaps(OpAsmPrinter &printer, Operation * /*op*/,
                     MutableArrayRef<Region> regions, ValueRange beforeInputs,
                     TypeRange /*beforeTypes*/, ValueRange afterInputs,
                     TypeRange /*afterTypes*/) {
  if (regions.empty())
    return;
  printMap(printer, "before", regions[0], beforeInputs);
  printMap(printer, "after", regions[1], afterInputs);
}
