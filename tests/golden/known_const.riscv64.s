
	.text
	.p2align 4
	.globl known_const
	.type known_const, %function
known_const:
	.cfi_startproc
	li	a5, 7
	beq	a0, a5, .L2_known_const
	ret
.L2_known_const:
	sw	zero, 0(a1)
	li	a0, 7
	tail	work
	.cfi_endproc
	.size known_const, .-known_const

	.section .note.GNU-stack, "", %progbits
