// A QEMU plugin that prints how many instructions a program executed. Debian
// ships no header for the interface.

#include <inttypes.h>
#include <stdio.h>

// NOLINTBEGIN(readability-identifier-naming)
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin,
                                           void (*callback)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_inline(void *block, int operation,
                                              void *counter, uint64_t step);
void qemu_plugin_register_atexit_cb(uint64_t plugin,
                                    void (*callback)(uint64_t, void *),
                                    void *data);
size_t qemu_plugin_tb_n_insns(const void *block);

const int qemu_plugin_version = 1;
static uint64_t count;

static void countBlock(uint64_t plugin, void *block) {
  (void)plugin;
  qemu_plugin_register_vcpu_tb_exec_inline(block, /*add=*/0, &count,
                                           qemu_plugin_tb_n_insns(block));
}

static void report(uint64_t plugin, void *total) {
  (void)plugin;
  fprintf(stderr, "%" PRIu64 "\n", *(uint64_t *)total);
}

int qemu_plugin_install(uint64_t plugin) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, countBlock);
  qemu_plugin_register_atexit_cb(plugin, report, &count);
  return 0;
}
// NOLINTEND(readability-identifier-naming)
