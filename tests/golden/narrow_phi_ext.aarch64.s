
	.text
	.p2align 4
	.globl narrow_phi_ext
	.type narrow_phi_ext, %function
narrow_phi_ext:
	.cfi_startproc
	ldrb	w11, [x1]
	bic	x9, x2, x2, asr #63
	and	x10, x9, #-4
	add	x9, x0, x10
	cbz	x10, .L17_narrow_phi_ext
	mov	x8, x0
	mov	w0, #0
.L2_narrow_phi_ext:
	ldrb	w12, [x8]
	cmp	w12, w11
	b.ne	.L4_narrow_phi_ext
	add	w0, w0, #1
	ldrb	w11, [x1, w0, sxtw]
.L4_narrow_phi_ext:
	ldrb	w13, [x8, #1]
	cmp	w13, w11
	b.ne	.L6_narrow_phi_ext
	add	w0, w0, #1
	ldrb	w11, [x1, w0, sxtw]
.L6_narrow_phi_ext:
	ldrb	w14, [x8, #2]
	cmp	w14, w11
	b.ne	.L8_narrow_phi_ext
	add	w0, w0, #1
	ldrb	w11, [x1, w0, sxtw]
.L8_narrow_phi_ext:
	ldrb	w15, [x8, #3]
	cmp	w15, w11
	b.ne	.L10_narrow_phi_ext
	add	w0, w0, #1
	ldrb	w11, [x1, w0, sxtw]
.L10_narrow_phi_ext:
	add	x8, x8, #4
	cmp	x8, x9
	b.ne	.L2_narrow_phi_ext
.L11_narrow_phi_ext:
	cmp	x10, x2
	b.ge	.L16_narrow_phi_ext
	sub	x8, x2, x10
	add	x8, x9, x8
	uxtb	w10, w11
.L13_narrow_phi_ext:
	ldrb	w17, [x9]
	cmp	w17, w10
	b.ne	.L15_narrow_phi_ext
	add	w0, w0, #1
	ldrb	w10, [x1, w0, sxtw]
.L15_narrow_phi_ext:
	add	x9, x9, #1
	cmp	x9, x8
	b.ne	.L13_narrow_phi_ext
.L16_narrow_phi_ext:
	ret
.L17_narrow_phi_ext:
	mov	w0, #0
	b	.L11_narrow_phi_ext
	.cfi_endproc
	.size narrow_phi_ext, .-narrow_phi_ext

	.section .note.GNU-stack, "", %progbits
