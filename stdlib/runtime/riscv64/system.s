# System calls and the switch of stacks, for RISC-V. --threads brings a second copy, so they are weak.
        .text

# long __sinter_syscall(first, second, third, fourth, fifth, number). A sixth argument is always zero.
        .weak   __sinter_syscall
        .hidden __sinter_syscall
        .type   __sinter_syscall, %function
__sinter_syscall:
        .cfi_startproc
        mv      a7, a5
        li      a5, 0
        ecall
        ret
        .cfi_endproc

# int __sinter_call_on_stack(function, stackTop)
        .weak   __sinter_call_on_stack
        .hidden __sinter_call_on_stack
        .type   __sinter_call_on_stack, %function
__sinter_call_on_stack:
        .cfi_startproc
        addi    sp, sp, -16
        sd      ra, 8(sp)
        sd      s0, 0(sp)
        addi    s0, sp, 16
        .cfi_def_cfa s0, 0
        .cfi_offset ra, -8
        .cfi_offset s0, -16
        mv      sp, a1
        jalr    a0
        addi    sp, s0, -16
        .cfi_def_cfa sp, 16
        ld      ra, 8(sp)
        ld      s0, 0(sp)
        addi    sp, sp, 16
        .cfi_def_cfa_offset 0
        .cfi_restore ra
        .cfi_restore s0
        ret
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
