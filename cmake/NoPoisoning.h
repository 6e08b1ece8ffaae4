//===- NoPoisoning.h - ASan against an uninstrumented MLIR ------*- C++ -*-===//
//
// Included ahead of every source file in a sanitized build. LLVM's bump
// allocator is inline, and under ASan it poisons each new slab. The copy of it
// inside libMLIR never unpoisons what it takes from such a slab, so valid
// objects would be reported.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_CMAKE_NOPOISONING_H
#define TOSAPOOL_CMAKE_NOPOISONING_H

#include "llvm/Support/Compiler.h"

#undef __asan_poison_memory_region
#define __asan_poison_memory_region(address, size)

#endif // TOSAPOOL_CMAKE_NOPOISONING_H
