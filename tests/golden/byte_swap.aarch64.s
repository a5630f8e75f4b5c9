
	.text
	.p2align 4
	.globl byte_swap
	.type byte_swap, %function
byte_swap:
	.cfi_startproc
	rev	w0, w0
	ret
	.cfi_endproc
	.size byte_swap, .-byte_swap

	.section .note.GNU-stack, "", %progbits
