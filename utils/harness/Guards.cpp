//===- Guards.cpp - Allocations that touch a page which faults ------------===//
//
// Linked into a library with --wrap=malloc and --wrap=free.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

extern "C" {

/// Whether an allocation ends at such a page, or starts at one.
bool guardsEnd = true;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
void *__wrap_malloc(size_t size) {
  size_t page = getpagesize(), room = (size + page - 1) / page * page;
  char *start = static_cast<char *>(mmap(nullptr, room + (2 * page), PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) +
                page;
  mprotect(start, room, PROT_READ | PROT_WRITE);
  return guardsEnd ? start + (room - size) : start;
}

void __wrap_free(void * /*memory*/) {}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
}
