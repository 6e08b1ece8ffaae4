//===- Allocations.cpp - Counts what a compiled function allocates --------===//
//
// Linked into its library with --wrap=malloc.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstdlib>

extern "C" {

int64_t allocatedBytes = 0;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size) {
  allocatedBytes += static_cast<int64_t>(size);
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
}
