
	.text
	.p2align 4
	.globl known_const
	.type known_const, %function
known_const:
	.cfi_startproc
	cmpl	$7, %edi
	je	.L2_known_const
	movl	%edi, %eax
	ret
.L2_known_const:
	movl	$0, (%rsi)
	jmp	work
	.cfi_endproc
	.size known_const, .-known_const

	.section .note.GNU-stack, "", %progbits
