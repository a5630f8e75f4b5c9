# memset and memcpy for RISC-V. They are not in C, where the optimiser would turn their loops into calls to themselves.
# They go byte by byte until the destination is aligned, then 32 bytes at a time, and then byte by byte again.
        .text

        .weak   memset
        .type   memset, %function
memset:
        .cfi_startproc
        mv      a3, a0
        add     a2, a0, a2
        andi    a1, a1, 255
        li      a4, 0x0101010101010101
        mul     a1, a1, a4
        addi    a5, a2, -32
1:      bgeu    a3, a2, 4f
        andi    a4, a3, 7
        bnez    a4, 3f
        bgt     a3, a5, 3f
2:      sd      a1, 0(a3)
        sd      a1, 8(a3)
        sd      a1, 16(a3)
        sd      a1, 24(a3)
        addi    a3, a3, 32
        ble     a3, a5, 2b
        j       1b
3:      sb      a1, 0(a3)
        addi    a3, a3, 1
        j       1b
4:      ret
        .cfi_endproc

# Where the two are not aligned alike, it goes by words of 4 bytes if it can.
        .weak   memcpy
        .type   memcpy, %function
memcpy:
        .cfi_startproc
        mv      a3, a0
        add     a2, a0, a2
        addi    a5, a2, -32
1:      bgeu    a3, a2, 5f
        bgt     a3, a5, 4f
        or      a4, a3, a1
        andi    a6, a4, 3
        bnez    a6, 4f
        andi    a6, a4, 7
        bnez    a6, 3f
2:      .irp    offset, 0, 8, 16, 24
        ld      a4, \offset(a1)
        sd      a4, \offset(a3)
        .endr
        addi    a1, a1, 32
        addi    a3, a3, 32
        ble     a3, a5, 2b
        j       1b
3:      .irp    offset, 0, 4, 8, 12, 16, 20, 24, 28
        lw      a4, \offset(a1)
        sw      a4, \offset(a3)
        .endr
        addi    a1, a1, 32
        addi    a3, a3, 32
        ble     a3, a5, 3b
        j       1b
4:      lbu     a4, 0(a1)
        sb      a4, 0(a3)
        addi    a1, a1, 1
        addi    a3, a3, 1
        j       1b
5:      ret
        .cfi_endproc

        .section .note.GNU-stack, "", %progbits
