//===- Target.cpp - What depends on the CPU -------------------------------===//

#include "Conversion/PoolToVector/Plan/Target.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kKiB = 1024, kGiB = kKiB * kKiB * kKiB;

// clang-format off
static constexpr Target kTargets[] = {
  // name      bits live step near      way        scratch     halves NaN    scalar tiny
  {"portable", 512, 8,   1,   2 * kGiB, 4 * kKiB,  128 * kKiB, true,  false, false, false},
  {"avx2",     512, 8,   1,   2 * kGiB, 4 * kKiB,  128 * kKiB, true,  false, false, false},
  {"avx512",   512, 12,  1,   2 * kGiB, 4 * kKiB,  128 * kKiB, false, false, false, false},
  {"neon",     512, 8,   32,  kKiB,     16 * kKiB, 64 * kKiB,  false, true,  false, false},
  {"helium",   128, 7,   24,  128,      kGiB,      2 * kKiB,   false, false, true,  true},
};
// clang-format on

FailureOr<Target> Target::find(Reason &why, StringRef name,
                               unsigned vectorBits) {
  auto names = llvm::map_range(kTargets, std::mem_fn(&Target::name));
  auto found = llvm::find(names, name);
  if (found == names.end())
    return why.invalid() << "target is '" << name << "', but must be one of "
                         << llvm::join(names, ", ");
  Target target = *found.getCurrent();
  if (vectorBits == 0)
    return target;
  if (!llvm::isPowerOf2_32(vectorBits) || vectorBits < 64 || vectorBits > 2048)
    return why.invalid() << "vector-bits is " << vectorBits
                         << ", but must be a power of two from 64 to 2048";
  target.vectorBits = vectorBits;
  return target;
}
