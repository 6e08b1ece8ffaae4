/* The memory of Arm's MPS3 AN547 board. The emulator loads each section in place. */
ENTRY(reset)
SECTIONS {
  .vectors 0 : { KEEP(*(.vectors)) }
  . = 0x60000000;
  .text : { *(.text* .rodata*) }
  .data : { *(.data* .bss* COMMON) }
  end = .;
  /* Nothing here unwinds. */
  __exidx_start = 0;
  __exidx_end = 0;
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
