//===- Syntax.h - The custom parts of the ops' syntax -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_DIALECT_SYNTAX_H
#define TOSAPOOL_LIB_DIALECT_SYNTAX_H

#include "TosaPool/Dialect/Pool.h"

namespace mlir::pool {

using UnresolvedOperands = SmallVectorImpl<OpAsmParser::UnresolvedOperand>;

// The ops' `custom<...>` directives.

/// `<kernel = [%k, 3], stride = [2, 2]>`
ParseResult parseWindow(OpAsmParser &parser, WindowAttr &window,
                        UnresolvedOperands &values);
void printWindow(OpAsmPrinter &printer, Operation *op, WindowAttr window,
                 ValueRange values);

/// `3` or `%n`
ParseResult parseDivisor(OpAsmParser &parser, IntegerAttr &constant,
                         std::optional<OpAsmParser::UnresolvedOperand> &value);
void printDivisor(OpAsmPrinter &printer, Operation *op, IntegerAttr constant,
                  Value value);

/// `before(%scale : f32) { ... } after { ... }`, of which each is optional
ParseResult parseMaps(OpAsmParser &parser,
                      SmallVectorImpl<std::unique_ptr<Region>> &regions,
                      UnresolvedOperands &beforeInputs,
                      SmallVectorImpl<Type> &beforeTypes,
                      UnresolvedOperands &afterInputs,
                      SmallVectorImpl<Type> &afterTypes);
void printMaps(OpAsmPrinter &printer, Operation *op,
               MutableArrayRef<Region> regions, ValueRange beforeInputs,
               TypeRange beforeTypes, ValueRange afterInputs,
               TypeRange afterTypes);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_SYNTAX_H
