// A plugin for qemu-user that prints how many instructions a single-threaded program executed.
// Debian ships no header for qemu's plugin interface, so the little that is needed is declared here.
#include <stdint.h>
#include <stdio.h>

#ifndef INTERFACE_VERSION
#define INTERFACE_VERSION 1
#endif
int qemu_plugin_version = INTERFACE_VERSION;

typedef uint64_t Plugin;
typedef struct qemu_plugin_tb Block;

size_t qemu_plugin_tb_n_insns(const Block *block);
void qemu_plugin_register_vcpu_tb_trans_cb(Plugin plugin, void (*callback)(Plugin, Block *));
void qemu_plugin_register_vcpu_tb_exec_cb(Block *block, void (*callback)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(Plugin plugin, void (*callback)(Plugin, void *), void *data);

static unsigned long executed;

#if INTERFACE_VERSION == 1
// Up to qemu 8, the translated code can do the adding itself, which is several times as fast.
void qemu_plugin_register_vcpu_tb_exec_inline(Block *block, int operation, void *counter, uint64_t amount);

static void watchBlock(Plugin plugin, Block *block) {
  qemu_plugin_register_vcpu_tb_exec_inline(block, 0, &executed, qemu_plugin_tb_n_insns(block));
}
#else
static void countBlock(unsigned processor, void *length) {
  executed += (uintptr_t)length;
}

static void watchBlock(Plugin plugin, Block *block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, countBlock, 0, (void *)qemu_plugin_tb_n_insns(block));
}
#endif

static void printCount(Plugin plugin, void *data) {
  fprintf(stderr, "\ninstructions: %lu\n", executed);
}

int qemu_plugin_install(Plugin plugin, const void *info, int argumentCount, char **arguments) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, watchBlock);
  qemu_plugin_register_atexit_cb(plugin, printCount, NULL);
  return 0;
}
