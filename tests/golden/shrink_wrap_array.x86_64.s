
	.text
	.p2align 4
	.globl shrink_wrap_array
	.type shrink_wrap_array, %function
shrink_wrap_array:
	.cfi_startproc
	cmpl	$4, %edi
	jge	.L2_shrink_wrap_array
	movl	%edi, %eax
	ret
.L2_shrink_wrap_array:
	subq	$136, %rsp
	.cfi_def_cfa_offset 144
	leaq	(%rsp), %rdi
	call	fill
	movl	4(%rsp), %eax
	addl	28(%rsp), %eax
	addq	$136, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.size shrink_wrap_array, .-shrink_wrap_array

	.section .note.GNU-stack, "", %progbits
