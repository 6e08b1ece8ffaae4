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
#include "llvm/Support/FormatVariadic.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLUSEWORDLANES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

/// The instructions for each op, where `{0}` is the width of a lane. They are
/// assembly and not intrinsics, because LLVM takes the flags that `sel` reads
/// for memory, and would then move no load past them.
static constexpr std::pair<StringLiteral, StringLiteral> kInstructions[] = {
    {"llvm.intr.smax", "ssub{0} $0, $1, $2; sel $0, $1, $2"},
    {"llvm.intr.smin", "ssub{0} $0, $1, $2; sel $0, $2, $1"},
    {"llvm.intr.umax", "usub{0} $0, $1, $2; sel $0, $1, $2"},
    {"llvm.intr.umin", "usub{0} $0, $1, $2; sel $0, $2, $1"},
    {"llvm.add", "uadd{0} $0, $1, $2"},
    {"llvm.sub", "usub{0} $0, $1, $2"},
    {"llvm.sext", "sxtb16 $0, $1, ror #{0}"},
    {"llvm.zext", "uxtb16 $0, $1, ror #{0}"},
    // An add whose second operand is such an extension.
    {"llvm.add llvm.sext", "sxtab16 $0, $1, $2, ror #{0}"},
    {"llvm.add llvm.zext", "uxtab16 $0, $1, $2, ror #{0}"}};

static StringRef findInstruction(const Twine &key) {
  for (auto [name, text] : kInstructions)
    if (name == key.str())
      return text;
  return "";
}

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

/// The op that widens four bytes to `value`, or null.
static Operation *findWidening(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_nonnull<LLVM::SExtOp, LLVM::ZExtOp>(op) &&
                 countWords(value.getType()) == 2 &&
                 countWords(op->getOperand(0).getType()) == 1
             ? op
             : nullptr;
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
  Value emitAssembly(StringRef text, unsigned number, ValueRange operands);
  /// The words of the result of `op`, or none if no instruction gives them.
  Words lower(Operation *op);
  void packArguments(Block &block);

  LLVM::LLVMFuncOp function;
  ImplicitLocOpBuilder b;
  Type word = b.getI32Type();
  /// The words of each vector that `join` made.
  DenseMap<Value, Words> known;
};

} // namespace

/// Swaps the middle lanes of four.
static Value interleave(ImplicitLocOpBuilder &b, Value halves) {
  return LLVM::ShuffleVectorOp::create(b, halves, halves,
                                       ArrayRef<int32_t>{0, 2, 1, 3});
}

Words Packer::split(Value vector) {
  if (known.contains(vector))
    return known.at(vector);
  if (countWords(vector.getType()) == 1)
    return {LLVM::BitcastOp::create(b, word, vector)};
  Value both = LLVM::BitcastOp::create(b, VectorType::get(2, word),
                                       interleave(b, vector));
  return llvm::map_to_vector<2>(llvm::seq(2), [&](int index) -> Value {
    return LLVM::ExtractElementOp::create(
        b, both, LLVM::ConstantOp::create(b, word, index));
  });
}

Value Packer::join(const Words &words, Type type) {
  // Lane by lane, so that what reads one lane reads only its own word.
  auto lanes = cast<VectorType>(type);
  Value vector = LLVM::PoisonOp::create(b, type);
  auto get = [&](int64_t number) -> Value {
    return LLVM::ConstantOp::create(b, word, number);
  };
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

Value Packer::emitAssembly(StringRef text, unsigned number,
                           ValueRange operands) {
  // The first of two instructions must not overwrite what the second reads.
  std::string constraints = text.contains(';') ? "=&r,r" : "=r,r";
  if (operands.size() == 2)
    constraints += ",r";
  return LLVM::InlineAsmOp::create(
             b, word, operands,
             {b.getNamedAttr(
                  "asm_string",
                  b.getStringAttr(llvm::formatv(text.data(), number).str())),
              b.getNamedAttr("constraints", b.getStringAttr(constraints))})
      .getRes();
}

Words Packer::lower(Operation *op) {
  Value result = op->getResult(0);
  int64_t count = countWords(result.getType());
  auto forEachWord = [&](function_ref<Value(unsigned)> emit) {
    return llvm::map_to_vector<2>(llvm::seq<unsigned>(count), emit);
  };
  StringRef name = op->getName().getStringRef();
  if (auto load = dyn_cast<LLVM::LoadOp>(op); load && count == 1)
    return {LLVM::LoadOp::create(b, word, load.getAddr(), /*alignment=*/1)};
  if (auto select = dyn_cast<LLVM::SelectOp>(op);
      select && select.getCondition().getType().isInteger(1)) {
    Words first = split(select.getTrueValue()),
          second = split(select.getFalseValue());
    return forEachWord([&](unsigned index) {
      return LLVM::SelectOp::create(b, select.getCondition(), first[index],
                                    second[index]);
    });
  }
  if (findWidening(result))
    return forEachWord([&](unsigned index) {
      return emitAssembly(findInstruction(name), 8 * index,
                          split(op->getOperand(0)));
    });
  if (op->getNumOperands() != 2 || findInstruction(name).empty())
    return {};

  Words first = split(op->getOperand(0)), second = split(op->getOperand(1));
  return forEachWord([&](unsigned index) {
    // An addition commutes, so either operand may be the one that is widened.
    for (auto [own, other] :
         {std::pair(second, first), std::pair(first, second)})
      if (auto widening = own[index].getDefiningOp<LLVM::InlineAsmOp>();
          widening && isa<LLVM::AddOp>(op) && count == 2 &&
          widening->getNumOperands() == 1)
        return emitAssembly(
            findInstruction(widening.getAsmString().starts_with("s")
                                ? "llvm.add llvm.sext"
                                : "llvm.add llvm.zext"),
            8 * index, {other[index], widening->getOperand(0)});
    return emitAssembly(
        findInstruction(name),
        cast<VectorType>(result.getType()).getElementTypeBitWidth(),
        {first[index], second[index]});
  });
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
        op->getResult(0).replaceAllUsesWith(
            join(words, op->getResult(0).getType()));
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
