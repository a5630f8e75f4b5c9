
	.text
	.p2align 4
	.globl range_one_branch
	.type range_one_branch, %function
range_one_branch:
	.cfi_startproc
	add	w8, w0, #32
	cmp	w8, #63
	b.ls	.L2_range_one_branch
	ret
.L2_range_one_branch:
	b	hit
	.cfi_endproc
	.size range_one_branch, .-range_one_branch

	.section .note.GNU-stack, "", %progbits
