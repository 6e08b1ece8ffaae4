/* The memory of Arm's MPS2 AN385 and AN386 boards. The emulator loads each section in place. */
ENTRY(reset)
SECTIONS {
  .vectors 0 : { KEEP(*(.vectors)) }
  . = 0x21000000;
  .text : { *(.text* .rodata*) }
  .data : { *(.data* .bss* COMMON) }
  end = .;
  /* Nothing here unwinds. */
  __exidx_start = 0;
  __exidx_end = 0;
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
