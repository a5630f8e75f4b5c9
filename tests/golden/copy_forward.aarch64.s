
	.text
	.p2align 4
	.globl copy_forward
	.type copy_forward, %function
copy_forward:
	.cfi_startproc
	stp	x30, x19, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 30, -32
	.cfi_offset 19, -24
	str	x20, [sp, #16]
	.cfi_offset 20, -16
	mov	x19, x0
	mov	x20, x1
	ldr	x0, [x0]
	add	x1, x1, x1, lsl #1
	bl	work
	str	x0, [x19, #8]
	add	x0, x0, x20
	ldr	x20, [sp, #16]
	ldp	x30, x19, [sp], #32
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	.cfi_restore 20
	ret
	.cfi_endproc
	.size copy_forward, .-copy_forward

	.section .note.GNU-stack, "", %progbits
