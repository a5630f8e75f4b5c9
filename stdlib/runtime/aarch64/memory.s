// memset and memcpy for AArch64. They are not in C, where the optimiser would turn their loops into calls to themselves.
// They go 32 bytes at a time, and the last 32 may overlap the others. Less than that goes byte by byte.
        .text

        .weak   memset
        .type   memset, %function
memset:
        .cfi_startproc
        subs    x4, x2, #32
        b.lo    3f
        dup     v0.16b, w1
        add     x4, x0, x4
        mov     x3, x0
1:      stp     q0, q0, [x3], #32
        cmp     x3, x4
        b.lo    1b
        stp     q0, q0, [x4]
        ret
2:      sub     x2, x2, #1
        strb    w1, [x0, x2]
3:      cbnz    x2, 2b
        ret
        .cfi_endproc

        .weak   memcpy
        .type   memcpy, %function
memcpy:
        .cfi_startproc
        subs    x4, x2, #32
        b.lo    3f
        add     x5, x1, x4
        add     x4, x0, x4
        mov     x3, x0
1:      ldp     q0, q1, [x1], #32
        stp     q0, q1, [x3], #32
        cmp     x3, x4
        b.lo    1b
        ldp     q0, q1, [x5]
        stp     q0, q1, [x4]
        ret
2:      sub     x2, x2, #1
        ldrb    w3, [x1, x2]
        strb    w3, [x0, x2]
3:      cbnz    x2, 2b
        ret
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
