
	.text
	.p2align 4
	.globl narrow_cmp_mem
	.type narrow_cmp_mem, %function
narrow_cmp_mem:
	.cfi_startproc
	ldrb	w8, [x0, #3]
	ldrb	w9, [x1, #5]
	cmp	w8, w9
	b.eq	.L2_narrow_cmp_mem
	ret
.L2_narrow_cmp_mem:
	b	hit
	.cfi_endproc
	.size narrow_cmp_mem, .-narrow_cmp_mem

	.section .note.GNU-stack, "", %progbits
