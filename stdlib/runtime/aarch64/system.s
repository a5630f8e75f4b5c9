// System calls and the switch of stacks, for AArch64. --threads brings a second copy, so they are weak.
        .text

// long __sinter_syscall(first, second, third, fourth, fifth, number). A sixth argument is always zero.
        .weak   __sinter_syscall
        .hidden __sinter_syscall
        .type   __sinter_syscall, %function
__sinter_syscall:
        .cfi_startproc
        mov     x8, x5
        mov     x5, #0
        svc     #0
        ret
        .cfi_endproc

// int __sinter_call_on_stack(function, stackTop)
        .weak   __sinter_call_on_stack
        .hidden __sinter_call_on_stack
        .type   __sinter_call_on_stack, %function
__sinter_call_on_stack:
        .cfi_startproc
        stp     x29, x30, [sp, #-16]!
        mov     x29, sp
        .cfi_def_cfa x29, 16
        .cfi_offset x29, -16
        .cfi_offset x30, -8
        mov     sp, x1
        blr     x0
        mov     sp, x29
        ldp     x29, x30, [sp], #16
        .cfi_def_cfa sp, 0
        .cfi_restore x29
        .cfi_restore x30
        ret
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
