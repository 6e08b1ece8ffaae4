//===- UseWordLanes.cpp - Four bytes or two halves in a word --------------===//
//
// A `vector<4xi8>` or a `vector<2xi16>` becomes one word. A `vector<4xi16>` is
// taken for widened bytes, and becomes two words in the order that the widening
// instructions give:
//
//   bytes   [3 2 1 0]   -->   [2 0] [3 1]
//
// An op that is not in the table gets its vectors back, and LLVM then does it a
// lane at a time.
//
//===----------------------------------------------------------------------===//

#include "TosaPool/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLUSEWORDLANES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

// The instructions. They are assembly and not intrinsics, because LLVM takes
// the flags that `sel` reads for memory, and would then move no load past them.
// `{0}` is `s` or `u`, and `{1}` the width of a lane or the bits to rotate by.
static constexpr StringLiteral kMax = "{0}sub{1} $0, $1, $2; sel $0, $1, $2",
                               kMin = "{0}sub{1} $0, $1, $2; sel $0, $2, $1",
                               kAdd = "{0}add{1} $0, $1, $2",
                               kSub = "{0}sub{1} $0, $1, $2",
                               kWiden = "{0}xtb16 $0, $1, ror #{1}",
                               kWidenAndAdd = "{0}xtab16 $0, $1, $2, ror #{1}",
                               kMultiplyLow = "{0}mulbb $0, $1, $2",
                               kMultiplyHigh = "{0}multt $0, $1, $2";

/// The number of words that hold a `type`, or 0 if it stays as it is.
static int64_t countWords(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.getRank() != 1)
    return 0;
  if (vector.getElementType().isInteger(8))
    return vector.getNumElements() == 4;
  return vector.getElementType().isInteger(16) &&
                 llvm::is_contained({2, 4}, vector.getNumElements())
             ? vector.getNumElements() / 2
             : 0;
}

/// The value of each lane of `vector`, if that is one constant.
static std::optional<int64_t> getSplat(Value vector) {
  SplatElementsAttr lanes;
  if (!matchPattern(vector, m_Constant(&lanes)))
    return std::nullopt;
  return lanes.getSplatValue<APInt>().getSExtValue();
}

/// The two factors, if `op` takes the high halves of their signed product.
static SmallVector<Value, 2> findFactors(LLVM::TruncOp op) {
  auto shift = op.getArg().getDefiningOp<LLVM::LShrOp>();
  auto product = shift ? shift.getLhs().getDefiningOp<LLVM::MulOp>() : nullptr;
  if (!product || getSplat(shift.getRhs()) != 16 ||
      !cast<VectorType>(op.getType()).getElementType().isInteger(16) ||
      !cast<VectorType>(product.getType()).getElementType().isInteger(32))
    return {};
  SmallVector<Value, 2> factors;
  for (Value wide : product->getOperands())
    if (auto extension = wide.getDefiningOp<LLVM::SExtOp>();
        extension && extension.getArg().getType() == op.getType())
      factors.push_back(extension.getArg());
  return factors;
}

namespace {

using Words = SmallVector<Value, 2>;

class Packer {
public:
  explicit Packer(LLVM::LLVMFuncOp function)
      : function(function), b(function.getLoc(), function) {}

  void run();

private:
  Words split(Value vector);
  /// The vector of `type` that `words` hold.
  Value join(const Words &words, Type type);
  Value get(int64_t number) {
    return LLVM::ConstantOp::create(b, word, number);
  }
  Value emit(StringRef text, bool isSigned, unsigned number,
             ValueRange operands);
  /// The word with the low half of `low` and the high half of `high`.
  Value pack(Value low, Value high);
  /// Maps the words of `operands`, one of each at a time, with its index.
  Words map(ValueRange operands, function_ref<Value(Words, unsigned)> body);
  Words lowerSelect(LLVM::SelectOp op);
  Words lowerAdd(LLVM::AddOp op);
  Words lowerShift(Operation *op);
  Words lowerTruncation(LLVM::TruncOp op);
  /// The words of the result of `op`, or none if no instruction gives them.
  Words lower(Operation *op);
  void packArguments(Block &block);

  LLVM::LLVMFuncOp function;
  ImplicitLocOpBuilder b;
  Type word = b.getI32Type();
  /// The words of each vector that `join` made.
  DenseMap<Value, Words> known;
  /// For each vector that widens four bytes: their word, and if they are
  /// signed.
  DenseMap<Value, std::pair<Value, bool>> widened;
};

} // namespace

Words Packer::split(Value vector) {
  if (known.contains(vector))
    return known.at(vector);
  if (countWords(vector.getType()) == 1)
    return {LLVM::BitcastOp::create(b, word, vector)};
  Value swapped = LLVM::ShuffleVectorOp::create(b, vector, vector,
                                                ArrayRef<int32_t>{0, 2, 1, 3});
  Value both = LLVM::BitcastOp::create(b, VectorType::get(2, word), swapped);
  return {LLVM::ExtractElementOp::create(b, both, get(0)),
          LLVM::ExtractElementOp::create(b, both, get(1))};
}

Value Packer::join(const Words &words, Type type) {
  // Lane by lane, so that what reads one lane reads only its own word.
  auto lanes = cast<VectorType>(type);
  Value vector = LLVM::PoisonOp::create(b, type);
  for (int64_t lane : llvm::seq(lanes.getNumElements())) {
    int64_t count = llvm::size(words);
    Value bits = LLVM::LShrOp::create(
        b, words[lane % count],
        get(lane / count * lanes.getElementTypeBitWidth()));
    vector = LLVM::InsertElementOp::create(
        b, vector, LLVM::TruncOp::create(b, lanes.getElementType(), bits),
        get(lane));
  }
  known[vector] = words;
  return vector;
}

Value Packer::emit(StringRef text, bool isSigned, unsigned number,
                   ValueRange operands) {
  // The first of two instructions must not overwrite what the second reads.
  std::string constraints = text.contains(';') ? "=&r,r" : "=r,r";
  if (operands.size() == 2)
    constraints += ",r";
  std::string assembly = llvm::formatv(/*Validate=*/false, text.str().c_str(),
                                       isSigned ? "s" : "u", number);
  return LLVM::InlineAsmOp::create(
             b, word, operands,
             {b.getNamedAttr("asm_string", b.getStringAttr(assembly)),
              b.getNamedAttr("constraints", b.getStringAttr(constraints))})
      .getRes();
}

Value Packer::pack(Value low, Value high) {
  return LLVM::OrOp::create(b, LLVM::AndOp::create(b, low, get(0xffff)),
                            LLVM::AndOp::create(b, high, get(-0x10000)));
}

Words Packer::map(ValueRange operands,
                  function_ref<Value(Words, unsigned)> body) {
  auto all =
      llvm::map_to_vector(operands, [&](Value each) { return split(each); });
  return llvm::map_to_vector<2>(
      llvm::seq<unsigned>(all[0].size()), [&](unsigned index) {
        return body(llvm::map_to_vector<2>(
                        all, [&](Words &each) { return each[index]; }),
                    index);
      });
}

static unsigned getLaneBits(Value vector) {
  return cast<VectorType>(vector.getType()).getElementTypeBitWidth();
}

Words Packer::lowerSelect(LLVM::SelectOp op) {
  using Order = LLVM::ICmpPredicate;
  Words choices = {op.getTrueValue(), op.getFalseValue()};
  if (op.getCondition().getType().isInteger(1))
    return map(choices, [&](const Words &both, unsigned) {
      return LLVM::SelectOp::create(b, op.getCondition(), both[0], both[1]);
    });
  // By now a max or a min is a comparison and a select.
  auto test = op.getCondition().getDefiningOp<LLVM::ICmpOp>();
  if (!test || !llvm::equal(test->getOperands(), choices) ||
      !llvm::is_contained({Order::sgt, Order::ugt, Order::slt, Order::ult},
                          test.getPredicate()))
    return {};
  StringRef order = stringifyICmpPredicate(test.getPredicate());
  return map(choices, [&](const Words &both, unsigned) {
    return emit(order[1] == 'g' ? kMax : kMin, order[0] == 's', getLaneBits(op),
                both);
  });
}

Words Packer::lowerAdd(LLVM::AddOp op) {
  for (unsigned side : {1, 0})
    if (auto found = widened.find(op->getOperand(side)); found != widened.end())
      return map(op->getOperand(1 - side), [&](Words other, unsigned index) {
        return emit(kWidenAndAdd, found->second.second, 8 * index,
                    {other[0], found->second.first});
      });
  return map(op->getOperands(), [&](const Words &both, unsigned) {
    return emit(kAdd, /*isSigned=*/false, getLaneBits(op), both);
  });
}

Words Packer::lowerShift(Operation *op) {
  std::optional<int64_t> bits = getSplat(op->getOperand(1));
  if (!bits || *bits < 0 || *bits > 15 || getLaneBits(op->getResult(0)) != 16)
    return {};
  return map(op->getOperand(0), [&](Words own, unsigned) -> Value {
    if (isa<LLVM::ShlOp>(op))
      return LLVM::AndOp::create(b, LLVM::ShlOp::create(b, own[0], get(*bits)),
                                 get(~(((int64_t{1} << *bits) - 1) << 16)));
    Value low = LLVM::AShrOp::create(b, LLVM::ShlOp::create(b, own[0], get(16)),
                                     get(16 + *bits));
    return pack(low, LLVM::AShrOp::create(b, own[0], get(*bits)));
  });
}

Words Packer::lowerTruncation(LLVM::TruncOp op) {
  if (countWords(op.getArg().getType()) == 2) {
    Words bytes = map(op.getArg(), [&](Words own, unsigned index) {
      return LLVM::ShlOp::create(b,
                                 LLVM::AndOp::create(b, own[0], get(0xff00ff)),
                                 get(int64_t{8} * index));
    });
    return {LLVM::OrOp::create(b, bytes[0], bytes[1])};
  }
  SmallVector<Value, 2> factors = findFactors(op);
  if (factors.size() != 2)
    return {};
  return map(factors, [&](const Words &both, unsigned) {
    Value low = emit(kMultiplyLow, /*isSigned=*/true, 16, both);
    return pack(LLVM::LShrOp::create(b, low, get(16)),
                emit(kMultiplyHigh, /*isSigned=*/true, 16, both));
  });
}

Words Packer::lower(Operation *op) {
  int64_t count = countWords(op->getResult(0).getType());
  return llvm::TypeSwitch<Operation *, Words>(op)
      .Case([&](LLVM::LoadOp load) -> Words {
        if (count != 1 || load.getVolatile_())
          return {};
        return {LLVM::LoadOp::create(b, word, load.getAddr(), /*alignment=*/1)};
      })
      .Case<LLVM::SExtOp, LLVM::ZExtOp>([&](Operation *) -> Words {
        if (count != 2 || countWords(op->getOperand(0).getType()) != 1)
          return {};
        Words bytes = split(op->getOperand(0));
        bool isSigned = isa<LLVM::SExtOp>(op);
        return {emit(kWiden, isSigned, 0, bytes),
                emit(kWiden, isSigned, 8, bytes)};
      })
      .Case([&](LLVM::SubOp sub) {
        return map(op->getOperands(), [&](const Words &both, unsigned) {
          return emit(kSub, /*isSigned=*/false, getLaneBits(sub), both);
        });
      })
      .Case<LLVM::ShlOp, LLVM::AShrOp>(
          [&](Operation *) { return lowerShift(op); })
      .Case([&](LLVM::SelectOp select) { return lowerSelect(select); })
      .Case([&](LLVM::AddOp add) { return lowerAdd(add); })
      .Case([&](LLVM::TruncOp narrowing) { return lowerTruncation(narrowing); })
      .Default([](Operation *) { return Words(); });
}

/// Adds an argument for each word of a vector argument, which is then unused.
void Packer::packArguments(Block &block) {
  b.setInsertionPointToStart(&block);
  for (BlockArgument argument : llvm::to_vector(block.getArguments())) {
    Words words;
    while (llvm::size(words) < countWords(argument.getType()))
      words.push_back(block.addArgument(word, argument.getLoc()));
    if (!words.empty())
      argument.replaceAllUsesWith(join(words, argument.getType()));
  }
}

void Packer::run() {
  SmallVector<Operation *> ops =
      llvm::to_vector(llvm::make_pointer_range(function.getBody().getOps()));
  for (Block &block : llvm::drop_begin(function.getBody()))
    packArguments(block);
  for (Operation *op : ops) {
    b.setInsertionPoint(op);
    b.setLoc(op->getLoc());
    if (auto store = dyn_cast<LLVM::StoreOp>(op);
        store && countWords(store.getValue().getType()) == 1 &&
        known.contains(store.getValue())) {
      store.getValueMutable().set(split(store.getValue()).front());
    } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
      for (unsigned successor : llvm::seq(op->getNumSuccessors()))
        for (Value passed : llvm::to_vector(
                 branch.getSuccessorOperands(successor).getForwardedOperands()))
          if (countWords(passed.getType()) > 0)
            branch.getSuccessorOperands(successor).append(split(passed));
    } else if (op->getNumResults() == 1 &&
               countWords(op->getResult(0).getType())) {
      if (Words words = lower(op); !words.empty()) {
        Value joined = join(words, op->getResult(0).getType());
        if (isa<LLVM::SExtOp, LLVM::ZExtOp>(op))
          widened[joined] = {split(op->getOperand(0)).front(),
                             isa<LLVM::SExtOp>(op)};
        op->getResult(0).replaceAllUsesWith(joined);
        op->erase();
      }
    }
  }
}

namespace {
struct PoolUseWordLanesPass
    : pool::impl::PoolUseWordLanesBase<PoolUseWordLanesPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>())
      if (!function.isExternal())
        Packer(function).run();
  }
};
} // namespace
