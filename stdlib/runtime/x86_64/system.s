# Start-up, system calls and the switch of stacks, for x86-64.
        .text
        .weak   __sinter_check_processor

        .globl  _start
        .type   _start, @function
_start:
        .cfi_startproc
        .cfi_undefined %rip
        movl    $__sinter_check_processor, %eax  # Zero unless the program needs AVX2.
        testl   %eax, %eax
        jz      1f
        call    *%rax
1:      movl    $__init_array_start, %ebx        # Functions that fill in large globals.
        jmp     3f
2:      call    *(%rbx)
        addq    $8, %rbx
3:      cmpq    $__init_array_end, %rbx
        jb      2b
        call    __sinter_start
        .cfi_endproc

# long __sinter_syscall(first, second, third, fourth, fifth, number). A sixth argument is always zero.
        .globl  __sinter_syscall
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
        .globl  __sinter_call_on_stack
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
