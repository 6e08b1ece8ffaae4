/* The memory of Arm's MPS3 AN547 board. The emulator loads each section in place. */
ENTRY(reset)
SECTIONS {
  .vectors 0 : { KEEP(*(.vectors)) }
  . = 0x60000000;
  .text : { *(.text* .rodata*) }
  .ARM.exidx : { *(.ARM.exidx*) }
  .data : { *(.data* .bss* COMMON) }
}
