# memset and memcpy for x86-64. They are not in C, where the optimiser would turn their loops into calls to themselves.
# The string instructions are slow to start, so middling sizes go 16 bytes at a time; the last 16 may overlap.
        .text
        .set    stringThreshold, 512

        .weak   memset
        .type   memset, @function
memset:
        .cfi_startproc
        movq    %rdi, %r8
        movzbl  %sil, %eax
        leaq    -16(%rdx), %rcx
        cmpq    $stringThreshold, %rcx
        jbe     1f
        movq    %rdx, %rcx
        rep stosb
        movq    %r8, %rax
        ret
1:      imull   $0x01010101, %eax
        movd    %eax, %xmm0
        pshufd  $0, %xmm0, %xmm0
2:      movups  %xmm0, (%rdi,%rcx)
        subq    $16, %rcx
        ja      2b
        movups  %xmm0, (%rdi)
        movq    %r8, %rax
        ret
        .cfi_endproc

        .weak   memcpy
        .type   memcpy, @function
memcpy:
        .cfi_startproc
        movq    %rdi, %rax
        leaq    -16(%rdx), %rcx
        cmpq    $stringThreshold, %rcx
        jbe     1f
        movq    %rdx, %rcx
        rep movsb
        ret
1:      movups  (%rsi,%rcx), %xmm0
        movups  %xmm0, (%rdi,%rcx)
        subq    $16, %rcx
        ja      1b
        movups  (%rsi), %xmm0
        movups  %xmm0, (%rdi)
        ret
        .cfi_endproc

        .section .note.GNU-stack, "", @progbits
