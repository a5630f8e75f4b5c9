# System calls and the switch of stacks, for x86-64. --threads brings a second copy, so they are weak.
        .text

# long __sinter_syscall(first, second, third, fourth, fifth, number). A sixth argument is always zero.
        .weak   __sinter_syscall
        .hidden __sinter_syscall
        .type   __sinter_syscall, @function
__sinter_syscall:
        .cfi_startproc
        movq    %r9, %rax
        movq    %rcx, %r10
        xorl    %r9d, %r9d
        syscall
        ret
        .cfi_endproc

# int __sinter_call_on_stack(function, stackTop)
        .weak   __sinter_call_on_stack
        .hidden __sinter_call_on_stack
        .type   __sinter_call_on_stack, @function
__sinter_call_on_stack:
        .cfi_startproc
        pushq   %rbp
        .cfi_def_cfa_offset 16
        .cfi_offset %rbp, -16
        movq    %rsp, %rbp
        .cfi_def_cfa_register %rbp
        movq    %rsi, %rsp
        call    *%rdi
        leave
        .cfi_def_cfa %rsp, 8
        ret
        .cfi_endproc

        .section .note.GNU-stack, "", @progbits
