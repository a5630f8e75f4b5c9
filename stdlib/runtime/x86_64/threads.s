# What threads.c cannot say in C, for x86-64. These names stay local to the program's own assembly.
        .text

__sinter_relax:
        pause
        ret

__sinter_float_state:
        stmxcsr -4(%rsp)
        movl    -4(%rsp), %eax
        ret

__sinter_set_float_state:
        movl    %edi, -4(%rsp)
        ldmxcsr -4(%rsp)
        ret

# long __sinter_clone(flags, stackTop, function, argument). The function never returns.
__sinter_clone:
        .cfi_startproc
        movq    %rcx, %r9
        movl    $56, %eax
        syscall
        testq   %rax, %rax
        jz      1f
        ret
1:      .cfi_undefined %rip
        movq    %r9, %rdi
        call    *%rdx
        .cfi_endproc
