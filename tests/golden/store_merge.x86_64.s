
	.text
	.p2align 4
	.globl store_merge
	.type store_merge, %function
store_merge:
	.cfi_startproc
	movl	%esi, (%rdi)
	ret
	.cfi_endproc
	.size store_merge, .-store_merge

	.section .note.GNU-stack, "", %progbits
