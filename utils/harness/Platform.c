// What Emulated.c needs of Linux, or of a Cortex-M beside the manual's
// board.c.

#include <stddef.h>
#include <stdint.h>

typedef void (*Function)(void *, void *, void *, void *, void *, void *, void *,
                         void *);

static void call(Function function, void *const *at) {
  function(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]);
}

#ifdef __linux__
#include <stdio.h>

void writeBytes(const void *bytes, size_t count) {
  fwrite(bytes, 1, count, stdout);
}

void measureCall(Function function, void *const *arguments, uint32_t *figures) {
  call(function, arguments);
  figures[0] = figures[1] = 0;
}
#else
enum { StackWords = 64 * 1024, Unused = 0x5a5a5a5a, MaxTicks = 0xFFFFFF };

void measureCall(Function function, void *const *arguments, uint32_t *figures) {
  volatile uint32_t *top;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  volatile uint32_t *deepest = top - StackWords;
  for (volatile uint32_t *word = deepest; word < top; ++word)
    *word = Unused;

#ifdef __ARM_ARCH_6M__
  // The emulated core is a later one, which traps unaligned accesses on
  // request.
  *(volatile uint32_t *)0xE000ED14 |= 1 << 3;
#endif

  // SysTick's control, reload and value.
  volatile uint32_t *timer = (volatile uint32_t *)0xE000E010;
  timer[1] = MaxTicks;
  timer[2] = 0;
  timer[0] = 5;
  uint32_t start = timer[2];
  call(function, arguments);
  figures[0] = (start - timer[2]) & MaxTicks;

  while (deepest < top && *deepest == Unused)
    ++deepest;
  figures[1] = (top - deepest) * sizeof *top;
}

// Code that is not bare-metal needs these. Nothing is ever given back.
void *malloc(size_t bytes) {
  extern char end[];
  static char *next = end;
  next += -(uintptr_t)next % 16;
  return (next += bytes) - bytes;
}
void free(void *memory) { (void)memory; }
void perror(const char *message) { (void)message; }
void abort(void) { __builtin_trap(); }
int *__errno(void) {
  static int error;
  return &error;
}
#endif
