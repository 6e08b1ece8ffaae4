//===- Loops.cpp - Loops and branches that fold ---------------------------===//
//
// Which buffers a body writes is known only once it is emitted, so each body
// comes first, and the op that holds it after.
//
//===----------------------------------------------------------------------===//

#include "Support/Loops.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pool;

namespace {

/// The tensors that the live buffers hold at one point.
class Snapshot {
public:
  explicit Snapshot(const Emitter &b) : buffers(b.buffers) {
    for (Value *buffer : buffers)
      tensors.push_back(*buffer);
  }

  void restore() const {
    for (auto [buffer, tensor] : llvm::zip_equal(buffers, tensors))
      *buffer = tensor;
  }

  SmallVector<Value *> buffers;
  Values tensors;
};

} // namespace

static Block *addBlock(Emitter &b, OperationState &state) {
  OpBuilder::InsertionGuard guard(b);
  return b.createBlock(state.addRegion());
}

static void yield(Emitter &b, Block *block, ValueRange values) {
  b.emitIn(block, [&] { scf::YieldOp::create(b, values); });
}

/// Creates the op, gives its last results to `written`, and returns the others.
static Values finish(Emitter &b, const OperationState &state,
                     ArrayRef<Value *> written) {
  Values results = b.OpBuilder::create(state)->getResults();
  for (Value *buffer : llvm::reverse(written))
    *buffer = results.pop_back_val();
  return results;
}

Values pool::emitFold(Emitter &b, Interval range, Index step,
                      ValueRange initial,
                      function_ref<Values(Index, ValueRange)> body) {
  Index length = range.getLength();
  if (length.isAtMost(0))
    return initial;
  // In a loop of one step at most, a read need not depend on the position, and
  // code motion would hoist it to where the loop does not run.
  if (length.isAtMost(step.getBounds().low))
    return emitChoice(
        b, range.begin < range.end, [&] { return body(range.begin, initial); },
        [&] { return Values(initial); });

  OperationState state(b.getLoc(), scf::ForOp::getOperationName());
  state.addOperands(b.materialize({range.begin, range.end, step}));
  Block *block = addBlock(b, state);
  Index last = range.end - 1;
  if (length.getConstant() && step.getConstant())
    last = last - (length - 1) % step;
  Index position(&b, block->addArgument(b.getIndexType(), b.getLoc()),
                 {range.begin.getBounds().low, last.getBounds().high});
  auto carry = [&](Value first) {
    state.addOperands(first);
    state.addTypes(first.getType());
    return Value(block->addArgument(first.getType(), b.getLoc()));
  };

  Snapshot before(b);
  Values next = llvm::map_to_vector(initial, carry);
  b.emitIn(block, [&] { next = body(position, next); });
  SmallVector<Value *> written;
  for (auto [buffer, first] : llvm::zip_equal(before.buffers, before.tensors)) {
    if (*buffer == first)
      continue;
    first.replaceUsesWithIf(carry(first), [&](OpOperand &use) {
      return block->findAncestorOpInBlock(*use.getOwner()) != nullptr;
    });
    written.push_back(buffer);
    next.push_back(*buffer);
  }
  yield(b, block, next);
  return finish(b, state, written);
}

Values pool::emitUnrolledFold(Emitter &b, Interval range, int64_t count,
                              ValueRange initial,
                              function_ref<Values(Index, ValueRange)> body) {
  std::optional<int64_t> length = range.getLength().getConstant();
  if (!length || *length < 1 || count < 2)
    return emitFold(b, range, 1, initial, body);
  auto unroll = [&](Index first, int64_t positions, Values values) {
    for (int64_t index : llvm::seq(positions))
      values = body(first + index, values);
    return values;
  };
  int64_t rest = *length % count;
  return emitFold(b, {range.begin + rest, range.end}, count,
                  unroll(range.begin, rest, initial),
                  [&](Index first, ValueRange values) {
                    return unroll(first, count, values);
                  });
}

void pool::emitFor(Emitter &b, Interval range, Index step,
                   function_ref<void(Index)> body) {
  emitFold(b, range, step, {}, [&](Index position, ValueRange) {
    body(position);
    return Values();
  });
}

Values
pool::emitFoldNest(Emitter &b, ArrayRef<Interval> ranges, ValueRange initial,
                   function_ref<Values(ArrayRef<Index>, ValueRange)> body,
                   ArrayRef<Index> steps) {
  if (ranges.empty())
    return body({}, initial);
  auto emitInnermost = [&](ArrayRef<Index> outer, ValueRange first) {
    return emitFold(b, ranges.back(), steps.empty() ? 1 : steps.back(), first,
                    [&](Index position, ValueRange values) {
                      SmallVector<Index> positions(outer);
                      positions.push_back(position);
                      return body(positions, values);
                    });
  };
  return emitFoldNest(b, ranges.drop_back(), initial, emitInnermost,
                      steps.empty() ? steps : steps.drop_back());
}

void pool::emitNest(Emitter &b, ArrayRef<Interval> ranges,
                    function_ref<void(ArrayRef<Index>)> body) {
  emitFoldNest(b, ranges, {}, [&](ArrayRef<Index> positions, ValueRange) {
    body(positions);
    return Values();
  });
}

void pool::emitForAround(Emitter &b, Interval range, Interval gap,
                         function_ref<void(Index)> body) {
  // One loop serves both sides, so that `body` is emitted once.
  Index length = gap.getLength();
  emitFor(b, {range.begin, range.end - length}, 1, [&](Index index) {
    body(index.onlyIf(index < gap.begin, index + length));
  });
}

Index pool::countWhile(Emitter &b, Index limit,
                       function_ref<Condition(Index)> holds) {
  if (limit.isAtMost(0) || holds(0).isFalse())
    return 0;
  Bounds bounds = {0, limit.getBounds().high};
  auto loop = scf::WhileOp::create(b, b.getIndexType(), b.materialize(Index(0)),
                                   /*beforeBuilder=*/nullptr,
                                   /*afterBuilder=*/nullptr);
  b.emitIn(loop.getBeforeBody(), [&] {
    Index count(&b, loop.getBeforeArguments().front(), bounds);
    scf::ConditionOp::create(b, b.materialize((count < limit) & holds(count)),
                             loop.getBeforeArguments());
  });
  b.emitIn(loop.getAfterBody(), [&] {
    Index count(&b, loop.getAfterArguments().front(), bounds);
    scf::YieldOp::create(b, b.materialize(count + 1));
  });
  return {&b, loop.getResult(0), bounds};
}

Values pool::emitChoice(Emitter &b, Condition condition,
                        function_ref<Values()> thenBody,
                        function_ref<Values()> elseBody) {
  if (condition.isTrue() || condition.isFalse())
    return condition.isTrue() ? thenBody() : elseBody();

  OperationState state(b.getLoc(), scf::IfOp::getOperationName());
  state.addOperands(b.materialize(condition));
  Block *thenBlock = addBlock(b, state), *elseBlock = addBlock(b, state);
  Values thenValues, elseValues;
  Snapshot before(b);
  b.emitIn(thenBlock, [&] { thenValues = thenBody(); });
  Snapshot afterThen(b);
  before.restore();
  b.emitIn(elseBlock, [&] { elseValues = elseBody(); });

  SmallVector<Value *> written;
  for (auto [buffer, thenTensor] :
       llvm::zip_equal(afterThen.buffers, afterThen.tensors)) {
    if (*buffer == thenTensor)
      continue;
    written.push_back(buffer);
    thenValues.push_back(thenTensor);
    elseValues.push_back(*buffer);
  }
  yield(b, thenBlock, thenValues);
  yield(b, elseBlock, elseValues);
  state.addTypes(ValueRange(thenValues).getTypes());
  return finish(b, state, written);
}

void pool::emitIf(Emitter &b, Condition condition,
                  function_ref<void()> thenBody,
                  function_ref<void()> elseBody) {
  auto run = [](function_ref<void()> body) {
    if (body)
      body();
    return Values();
  };
  emitChoice(
      b, condition, [&] { return run(thenBody); },
      [&] { return run(elseBody); });
}
