// Starts a Cortex-M on one of Arm's MPS boards, and talks to the emulator by
// semihosting.

#include "board.h"

#include <stdint.h>

int main(void);
void reset(void);

enum { Open = 0x01, Write = 0x05, Exit = 0x20, ApplicationExit = 0x20026 };

static uintptr_t ask(uintptr_t operation, const uintptr_t *arguments) {
  uintptr_t answer = 0;
  __asm__ volatile("mov r0, %1; mov r1, %2; bkpt 0xab; mov %0, r0"
                   : "=r"(answer)
                   : "r"(operation), "r"(arguments)
                   : "r0", "r1", "memory");
  return answer;
}

void writeBytes(const void *bytes, size_t count) {
  static uintptr_t output;
  if (!output)
    output = ask(Open, (uintptr_t[]){(uintptr_t)":tt", /*write=*/4, 3});
  ask(Write, (uintptr_t[]){output, (uintptr_t)bytes, count});
}

static void finish(int status) {
  ask(Exit, (uintptr_t[]){ApplicationExit, status});
}

/// A failed check traps, and so ends up here.
static void fault(void) { finish(3); }

void reset(void) {
  // The unit for floats and vectors starts switched off.
  *(volatile uint32_t *)0xE000ED88 = 0xF << 20;
  __asm__ volatile("dsb; isb");
  finish(main());
}

/// The top of the stack, and the handlers of reset, NMI and a hard fault.
__attribute__((section(".vectors"),
               used)) static void (*const kVectors[])(void) = {
    (void (*)(void))0x20080000, reset, fault, fault};
