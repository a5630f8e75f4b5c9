# Linked into programs compiled for x86-64-v3: stops with advice on a processor that lacks its instructions.
        .set    basicFeatures, 1 << 27 | 1 << 28           # OSXSAVE, AVX
        .set    savedRegisters, 1 << 1 | 1 << 2            # The system keeps xmm and ymm registers.
        .set    extendedFeatures, 1 << 3 | 1 << 5 | 1 << 8  # BMI1, AVX2, BMI2

        .text
        .globl  __sinter_check_processor
        .hidden __sinter_check_processor
        .type   __sinter_check_processor, @function
__sinter_check_processor:
        movq    %rbx, %r8
        movl    $1, %eax
        cpuid
        notl    %ecx
        testl   $basicFeatures, %ecx
        jnz     1f
        xorl    %ecx, %ecx
        xgetbv
        notl    %eax
        testl   $savedRegisters, %eax
        jnz     1f
        movl    $7, %eax
        cpuid
        notl    %ebx
        testl   $extendedFeatures, %ebx
        jnz     1f
        movq    %r8, %rbx
        ret
1:      movl    $1, %eax                # write(2, message, length)
        movl    $2, %edi
        leaq    .Lmessage(%rip), %rsi
        movl    $.LmessageEnd - .Lmessage, %edx
        syscall
        movl    $231, %eax              # exit_group(1)
        movl    $1, %edi
        syscall

        .section .rodata
.Lmessage:
        .ascii  "error: this processor lacks AVX2 or BMI2; compile the program again with -march=x86-64\n"
.LmessageEnd:

# The C library calls what is listed here before anything else.
        .section .preinit_array, "aw"
        .balign 8
        .quad   __sinter_check_processor

        .section .note.GNU-stack, "", @progbits
