
	.text
	.p2align 4
	.globl store_merge
	.type store_merge, %function
store_merge:
	.cfi_startproc
	str	w1, [x0]
	ret
	.cfi_endproc
	.size store_merge, .-store_merge

	.section .note.GNU-stack, "", %progbits
