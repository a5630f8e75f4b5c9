
	.text
	.p2align 4
	.globl range_one_branch
	.type range_one_branch, %function
range_one_branch:
	.cfi_startproc
	addl	$32, %edi
	cmpl	$63, %edi
	jbe	.L2_range_one_branch
	ret
.L2_range_one_branch:
	jmp	hit
	.cfi_endproc
	.size range_one_branch, .-range_one_branch

	.section .note.GNU-stack, "", %progbits
