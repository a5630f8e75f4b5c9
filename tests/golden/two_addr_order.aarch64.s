
	.text
	.p2align 4
	.globl two_addr_order
	.type two_addr_order, %function
two_addr_order:
	.cfi_startproc
	ldr	x8, [x0]
	asr	x9, x8, #5
	mov	x10, #1000
	mul	x8, x8, x10
	madd	x0, x8, x1, x9
	ret
	.cfi_endproc
	.size two_addr_order, .-two_addr_order

	.section .note.GNU-stack, "", %progbits
