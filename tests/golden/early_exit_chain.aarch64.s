
	.text
	.p2align 4
	.globl early_exit_chain
	.type early_exit_chain, %function
early_exit_chain:
	.cfi_startproc
	cmp	x2, #0
	b.le	.L2_early_exit_chain
	stp	x30, x19, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 30, -32
	.cfi_offset 19, -24
	stp	x20, x21, [sp, #16]
	.cfi_offset 20, -16
	.cfi_offset 21, -8
	mov	x20, x0
	mov	x19, x1
	mov	x21, x2
	mov	x0, x2
	bl	work
	str	x0, [x20]
	add	x0, x21, #1
	bl	work
	str	x0, [x19]
	ldp	x20, x21, [sp, #16]
	ldp	x30, x19, [sp], #32
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 21
	ret
.L2_early_exit_chain:
	ret
	.cfi_endproc
	.size early_exit_chain, .-early_exit_chain

	.section .note.GNU-stack, "", %progbits
