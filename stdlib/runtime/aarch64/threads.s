// What threads.c cannot say in C, for AArch64. These names stay local to the program's own assembly.
        .text
        .balign 4

__sinter_relax:
        isb
        ret

__sinter_float_state:
        mrs     x0, fpsr
        mrs     x1, fpcr
        orr     x0, x0, x1, lsl #32
        ret

__sinter_set_float_state:
        lsr     x1, x0, #32
        mov     w0, w0
        msr     fpcr, x1
        msr     fpsr, x0
        ret

// long __sinter_clone(flags, stackTop, function, argument). The function never returns.
__sinter_clone:
        .cfi_startproc
        mov     x8, #220
        svc     #0
        cbz     x0, 1f
        ret
1:      .cfi_undefined x30
        mov     x0, x3
        blr     x2
        .cfi_endproc
