
	.text
	.p2align 4
	.globl narrow_store_mask
	.type narrow_store_mask, %function
narrow_store_mask:
	.cfi_startproc
	ldrb	w8, [x1]
	ldrb	w9, [x2]
	add	w8, w8, w9
	strb	w8, [x0]
	ret
	.cfi_endproc
	.size narrow_store_mask, .-narrow_store_mask

	.section .note.GNU-stack, "", %progbits
