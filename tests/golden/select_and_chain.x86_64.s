
	.text
	.p2align 4
	.globl select_and_chain
	.type select_and_chain, %function
select_and_chain:
	.cfi_startproc
	movl	%ecx, %eax
	cmpl	%edx, %esi
	cmovle	%r8d, %r9d
	cmpl	%esi, %edi
	cmovg	%r9d, %eax
	cmpl	%edx, %edi
	cmovg	%r9d, %eax
	ret
	.cfi_endproc
	.size select_and_chain, .-select_and_chain

	.section .note.GNU-stack, "", %progbits
