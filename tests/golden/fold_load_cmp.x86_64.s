
	.text
	.p2align 4
	.globl fold_load_cmp
	.type fold_load_cmp, %function
fold_load_cmp:
	.cfi_startproc
	imulq	%rdx, %rsi
	cmpq	%rsi, 16(%rdi)
	jl	.L2_fold_load_cmp
	ret
.L2_fold_load_cmp:
	movl	$1, %edi
	jmp	put
	.cfi_endproc
	.size fold_load_cmp, .-fold_load_cmp

	.section .note.GNU-stack, "", %progbits
