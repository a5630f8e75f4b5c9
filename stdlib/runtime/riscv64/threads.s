# What threads.c cannot say in C, for RISC-V. These names stay local to the program's own assembly.
        .text
        .balign 4

__sinter_relax:
        .insn   i 0x0F, 0, x0, x0, 0x010        # pause, which is a harmless fence where the extension is missing.
        ret

__sinter_float_state:
        frcsr   a0
        ret

__sinter_set_float_state:
        fscsr   a0
        ret

# long __sinter_clone(flags, stackTop, function, argument). The function never returns.
__sinter_clone:
        .cfi_startproc
        li      a7, 220
        ecall
        beqz    a0, 1f
        ret
1:      .cfi_undefined ra
        mv      a0, a3
        jalr    a2
        .cfi_endproc
