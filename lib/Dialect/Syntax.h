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

/// A window, `acc(...)`, and an average's options in any order.
ParseResult parseAverage(OpAsmParser &parser, WindowAttr &window,
                         UnresolvedOperands &scalars,
                         SmallVectorImpl<Type> &types, TypeAttr &accumulator,
                         UnitAttr &isUnsigned, UnitAttr &countIncludePad,
                         IntegerAttr &divisor, UnitAttr &truncate);
void printAverage(OpAsmPrinter &printer, Operation *op, WindowAttr window,
                  ValueRange scalars, TypeRange types, TypeAttr accumulator,
                  UnitAttr isUnsigned, UnitAttr countIncludePad,
                  IntegerAttr divisor, UnitAttr truncate);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_SYNTAX_H
