
	.text
	.p2align 4
	.globl beyond_wrap_join
	.type beyond_wrap_join, %function
beyond_wrap_join:
	.cfi_startproc
	movq	%rsi, %rax
	testl	%edi, %edi
	je	.L2_beyond_wrap_join
	subq	$24, %rsp
	.cfi_def_cfa_offset 32
	movq	%rsi, (%rsp)
	call	work
	movq	(%rsp), %rax
	addq	$24, %rsp
	.cfi_def_cfa_offset 8
	ret
.L2_beyond_wrap_join:
	ret
	.cfi_endproc
	.size beyond_wrap_join, .-beyond_wrap_join

	.section .note.GNU-stack, "", %progbits
