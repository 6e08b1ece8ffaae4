//===- Loops.h - Loops and branches that fold -------------------*- C++ -*-===//
//
// Each is an `scf` op, unless its bounds or its condition decide at compile
// time what runs. Bodies may write to any `Buffer`.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_SUPPORT_LOOPS_H
#define TOSAPOOL_LIB_SUPPORT_LOOPS_H

#include "Support/Emitter.h"

namespace mlir::pool {

using Values = SmallVector<Value>;

/// Emits `body` for each `step` in `range`.
void emitFor(Emitter &b, Interval range, Index step,
             function_ref<void(Index)> body);

/// The same, where `body` maps values that start as `initial` to their next.
Values emitFold(Emitter &b, Interval range, Index step, ValueRange initial,
                function_ref<Values(Index, ValueRange)> body);

/// The same with a step of 1, where each step of the loop does up to `count`
/// positions if the length is static.
Values emitUnrolledFold(Emitter &b, Interval range, int64_t count,
                        ValueRange initial,
                        function_ref<Values(Index, ValueRange)> body);

/// A nest of such loops, with the first of `ranges` outermost. `steps` has one
/// for each, or is empty for steps of 1.
Values emitFoldNest(Emitter &b, ArrayRef<Interval> ranges, ValueRange initial,
                    function_ref<Values(ArrayRef<Index>, ValueRange)> body,
                    ArrayRef<Index> steps = {});

/// The same, with no values.
void emitNest(Emitter &b, ArrayRef<Interval> ranges,
              function_ref<void(ArrayRef<Index>)> body);

/// Emits `body` for each position in `range` that is not in `gap`, a part of
/// it.
void emitForAround(Emitter &b, Interval range, Interval gap,
                   function_ref<void(Index)> body);

/// The first position from 0 on at which `holds` does not, or else `limit`.
Index countWhile(Emitter &b, Index limit, function_ref<Condition(Index)> holds);

void emitIf(Emitter &b, Condition condition, function_ref<void()> thenBody,
            function_ref<void()> elseBody = nullptr);

/// The same, for bodies that give values.
Values emitChoice(Emitter &b, Condition condition,
                  function_ref<Values()> thenBody,
                  function_ref<Values()> elseBody);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_LOOPS_H
