
	.text
	.p2align 4
	.globl index_known_positive
	.type index_known_positive, %function
index_known_positive:
	.cfi_startproc
	movzwl	(%rdi), %eax
	.p2align 5
.L1_index_known_positive:
	cmpl	%edx, (%rsi,%rax,4)
	je	.L3_index_known_positive
	andl	%ecx, %eax
	movzwl	(%rdi,%rax,2), %eax
	cmpl	$9, %eax
	ja	.L1_index_known_positive
.L3_index_known_positive:
	ret
	.cfi_endproc
	.size index_known_positive, .-index_known_positive

	.section .note.GNU-stack, "", %progbits
