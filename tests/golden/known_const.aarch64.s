
	.text
	.p2align 4
	.globl known_const
	.type known_const, %function
known_const:
	.cfi_startproc
	cmp	w0, #7
	b.eq	.L2_known_const
	ret
.L2_known_const:
	str	wzr, [x1]
	b	work
	.cfi_endproc
	.size known_const, .-known_const

	.section .note.GNU-stack, "", %progbits
