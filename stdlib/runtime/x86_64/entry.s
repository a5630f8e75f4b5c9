# Where a standalone program starts, for x86-64.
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

        .section .note.GNU-stack, "", @progbits
