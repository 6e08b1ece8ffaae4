//===- Tiler.h - A tile of a pool is a pool ---------------------*- C++ -*-===//
//
// A tile has run-time padding, and reads a slice of the input. Its indices
// count within that slice, so an elementwise op renumbers them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_TILER_H
#define TOSAPOOL_LIB_DIALECT_TILER_H

#include "Dialect/PoolGeometry.h"
#include "mlir/Interfaces/TilingInterface.h"

namespace mlir::pool {

/// A part of a tensor, as the drivers of tiling give it.
struct Box {
  ArrayRef<OpFoldResult> offsets, sizes;
};

/// Whether the tile `box` of `op` is a pool and nothing else, with no op after
/// it that renumbers its indices or cuts its results.
bool isBareTile(PoolOpInterface op, Box box);

/// Emits the part `box` of the results of `op`. If it is given, `input` is the
/// part of the input that holds just those windows, none of which is padded.
TilingResult emitTile(OpBuilder &builder, PoolOpInterface op, Box box,
                      std::optional<Box> input = std::nullopt);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_TILER_H
