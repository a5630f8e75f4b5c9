
	.text
	.p2align 4
	.globl fold_load_cmp
	.type fold_load_cmp, %function
fold_load_cmp:
	.cfi_startproc
	ldr	x8, [x0, #16]
	mul	x9, x1, x2
	cmp	x8, x9
	b.lt	.L2_fold_load_cmp
	ret
.L2_fold_load_cmp:
	mov	w0, #1
	b	put
	.cfi_endproc
	.size fold_load_cmp, .-fold_load_cmp

	.section .note.GNU-stack, "", %progbits
