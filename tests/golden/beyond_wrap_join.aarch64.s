
	.text
	.p2align 4
	.globl beyond_wrap_join
	.type beyond_wrap_join, %function
beyond_wrap_join:
	.cfi_startproc
	mov	w8, w0
	mov	x0, x1
	cbz	w8, .L2_beyond_wrap_join
	str	x30, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 30, -32
	str	x1, [sp, #16]
	bl	work
	ldr	x0, [sp, #16]
	ldr	x30, [sp], #32
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	ret
.L2_beyond_wrap_join:
	ret
	.cfi_endproc
	.size beyond_wrap_join, .-beyond_wrap_join

	.section .note.GNU-stack, "", %progbits
