
	.text
	.p2align 4
	.globl index_known_positive
	.type index_known_positive, %function
index_known_positive:
	.cfi_startproc
	mov	x8, x0
	ldrh	w0, [x0]
.L1_index_known_positive:
	ldr	w9, [x1, w0, uxtw #2]
	cmp	w9, w2
	b.eq	.L3_index_known_positive
	and	w10, w0, w3
	ldrh	w0, [x8, w10, uxtw #1]
	cmp	w0, #9
	b.hi	.L1_index_known_positive
.L3_index_known_positive:
	ret
	.cfi_endproc
	.size index_known_positive, .-index_known_positive

	.section .note.GNU-stack, "", %progbits
