
	.text
	.p2align 4
	.globl copy_back_again
	.type copy_back_again, %function
copy_back_again:
	.cfi_startproc
	stp	x30, x19, [sp, #-16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 30, -16
	.cfi_offset 19, -8
	bl	work
	mov	x19, x0
	bl	work
	mov	x0, x19
	ldp	x30, x19, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_restore 30
	.cfi_restore 19
	ret
	.cfi_endproc
	.size copy_back_again, .-copy_back_again

	.section .note.GNU-stack, "", %progbits
