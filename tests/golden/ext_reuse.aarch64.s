
	.text
	.p2align 4
	.globl ext_reuse
	.type ext_reuse, %function
ext_reuse:
	.cfi_startproc
	stp	x30, x19, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	.cfi_offset 19, -8
	bl	get
	sxtw	x19, w0
	mov	x0, x19
	bl	put
	mov	x0, x19
	bl	put
	mov	w0, w19
	ldp	x30, x19, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	ret
	.cfi_endproc
	.size ext_reuse, .-ext_reuse

	.section .note.GNU-stack, "", %progbits
