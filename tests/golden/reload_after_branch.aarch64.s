
	.text
	.p2align 4
	.globl reload_after_branch
	.type reload_after_branch, %function
reload_after_branch:
	.cfi_startproc
	ldp	w8, w9, [x0, #8]
	mov	w10, #16
	sub	w10, w10, w2
	lsl	w11, w1, w9
	orr	w8, w8, w11
	cmp	w9, w10
	b.le	.L2_reload_after_branch
	ldr	x9, [x0]
	add	x10, x9, #1
	str	x10, [x0]
	sub	w10, w2, #16
	strb	w8, [x9]
	mov	w8, #16
	ldr	w9, [x0, #12]
	sub	w8, w8, w9
	add	w9, w9, w10
	asr	w8, w1, w8
	stp	w8, w9, [x0, #8]
	ret
.L2_reload_after_branch:
	add	w9, w9, w2
	stp	w8, w9, [x0, #8]
	ret
	.cfi_endproc
	.size reload_after_branch, .-reload_after_branch

	.section .note.GNU-stack, "", %progbits
