
	.text
	.p2align 4
	.globl shrink_wrap_array
	.type shrink_wrap_array, %function
shrink_wrap_array:
	.cfi_startproc
	li	a5, 4
	bge	a0, a5, .L2_shrink_wrap_array
	ret
.L2_shrink_wrap_array:
	addi	sp, sp, -144
	.cfi_def_cfa_offset 144
	sd	ra, 136(sp)
	.cfi_offset 1, -8
	addi	a0, sp, 0
	call	fill
	lw	a5, 4(sp)
	lw	a4, 28(sp)
	addw	a0, a5, a4
	ld	ra, 136(sp)
	addi	sp, sp, 144
	.cfi_def_cfa_offset 0
	.cfi_restore 1
	ret
	.cfi_endproc
	.size shrink_wrap_array, .-shrink_wrap_array

	.section .note.GNU-stack, "", %progbits
