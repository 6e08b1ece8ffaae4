// What a program needs of the emulated board.

#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

/// Writes to the emulator's standard output.
void writeBytes(const void *bytes, size_t count);

#endif // BOARD_H
