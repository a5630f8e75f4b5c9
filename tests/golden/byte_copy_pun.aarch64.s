
	.text
	.p2align 4
	.globl byte_copy_pun
	.type byte_copy_pun, %function
byte_copy_pun:
	.cfi_startproc
	fmov	x0, d0
	ret
	.cfi_endproc
	.size byte_copy_pun, .-byte_copy_pun

	.section .note.GNU-stack, "", %progbits
