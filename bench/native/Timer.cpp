//===- Timer.cpp - Times a runner with no Python in the loop --------------===//

#include "Runner.h"

#include <chrono>
#include <malloc.h>

/// Otherwise the page faults of each fresh result would hide everything else.
extern "C" void keepPages() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
}

extern "C" double timeRunner(Runner *runner, int64_t calls) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  for (int64_t call = 0; call < calls; ++call)
    runner->run();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

extern "C" void destroyRunner(Runner *runner) { delete runner; }
