// Where a standalone program starts, for AArch64.
        .text

        .globl  _start
        .type   _start, %function
_start:
        .cfi_startproc
        .cfi_undefined x30
        mov     x29, #0
        ldr     x19, =__init_array_start         // Functions that fill in large globals.
        ldr     x20, =__init_array_end
        b       2f
1:      ldr     x0, [x19], #8
        blr     x0
2:      cmp     x19, x20
        b.lo    1b
        bl      __sinter_start
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
