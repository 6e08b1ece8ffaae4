//===- Target.cpp - What a CPU has, and what each thing costs there -------===//

#include "Support/Target.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kKiB = 1024, kGiB = kKiB * kKiB * kKiB;
static constexpr int64_t kAny = std::numeric_limits<int64_t>::max();

// The prices for x86 are fitted to the benchmark's section `planner`. The
// others count instructions. A microcontroller has no cache, and so one vast
// set.
// clang-format off
static constexpr Target kTargets[] = {
  // names,
  // registers: bits, emitted bits, vectors, pointers, reads memory
  // lanes:     integer bits, float bits, flushes, float max, shuffle bits,
  //            widens in registers, in loads, narrows by saturating
  // memory:    near bytes, cache bytes, ways
  // budgets:   scratch, most scratch, instructions, loads in a step
  // prices:    load, unaligned load, store, combine, shuffle, step, skip
  {{"portable", "avx2"},
   {256, 512, 8, 12, true},
   {64, 64, false, FloatMax::GivesSecond, 128, true, true, true},
   {2 * kGiB, 32 * kKiB, 8},
   {128 * kKiB, kAny, kAny, 1},
   {0.5, 0.6, 1, 0.5, 1, 0.3, 1.5}},
  {{"avx512"},
   {512, 512, 12, 12, true},
   {64, 64, false, FloatMax::GivesSecond, 512, true, true, true},
   {2 * kGiB, 32 * kKiB, 8},
   {128 * kKiB, kAny, kAny, 1},
   {0.5, 0.6, 1, 0.5, 1, 0.3, 1.5}},
  {{"neon"},
   {128, 512, 8, 24, false},
   {64, 64, false, FloatMax::KeepsNaN, 128, true, true, false},
   {kKiB, 64 * kKiB, 4},
   {64 * kKiB, kAny, kAny, 48},
   {3, 3, 3, 4, 4, 1, 0}},
  {{"rvv"},
   {256, 1024, 7, 20, false},
   {64, 64, false, FloatMax::DropsNaN, 256, true, true, false},
   {4 * kKiB, 32 * kKiB, 8},
   {64 * kKiB, kAny, kAny, 8},
   {4, 4, 4, 4, 16, 1, 0}},
  {{"helium"},
   {128, 128, 7, 10, false},
   {32, 32, true, FloatMax::DropsNaN, 0, false, true, false},
   {128, 8 * kGiB, 8},
   {2 * kKiB, 8 * kKiB, 600, 24},
   {1, 1, 1, 1, 16, 1, 0}},
  {{"dsp"},
   {0, 32, 8, 10, false},
   {16, 0, false, FloatMax::GivesSecond, 0, false, false, false},
   {4 * kKiB, 8 * kGiB, 8},
   {2 * kKiB, 8 * kKiB, 600, 24},
   {1, 1, 1, 2, 8, 1, 0}},
  {{"scalar"},
   {0, 8, 3, 10, false},
   {0, 0, false, FloatMax::GivesSecond, 0, false, true, false},
   {256, 8 * kGiB, 8},
   {2 * kKiB, 8 * kKiB, 600, 48},
   {1.5, 1.5, 1, 2, 1, 1, 0}},
};
// clang-format on

/// Each kind of work.
static constexpr double Work::*kKinds[] = {
    &Work::loads,    &Work::unalignedLoads, &Work::stores, &Work::combines,
    &Work::shuffles, &Work::steps,          &Work::skips};

Work Work::operator+(const Work &other) const {
  Work sum = *this;
  for (double Work::*kind : kKinds)
    sum.*kind += other.*kind;
  return sum;
}

Work Work::operator*(double factor) const {
  Work product = *this;
  for (double Work::*kind : kKinds)
    product.*kind *= factor;
  return product;
}

double Target::price(const Work &work) const {
  double total = 0;
  for (double Work::*kind : kKinds)
    total += work.*kind * prices.*kind;
  return total;
}

Target Target::halveVectors() const {
  Target halved = *this;
  if (splitsVectors()) {
    halved.registers.vectorBits /= 2;
    halved.registers.vectors *= 2;
  }
  return halved;
}

FailureOr<Target> Target::find(Reason &why, StringRef name,
                               unsigned vectorBits) {
  SmallVector<StringRef> names;
  std::optional<Target> found;
  for (const Target &target : kTargets)
    for (StringRef own : target.names)
      if (!own.empty() && names.emplace_back(own) == name)
        found = target;
  if (!found)
    return why.invalid() << "target is '" << name << "', but must be one of "
                         << llvm::join(names, ", ");
  if (vectorBits == 0)
    return *found;
  if (!llvm::isPowerOf2_32(vectorBits) || vectorBits < 64 || vectorBits > 2048)
    return why.invalid() << "vector-bits is " << vectorBits
                         << ", but must be a power of two from 64 to 2048";
  found->registers.vectorBits = vectorBits;
  return *found;
}
