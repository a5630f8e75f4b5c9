
	.text
	.p2align 4
	.globl vec_byte_widen
	.type vec_byte_widen, %function
vec_byte_widen:
	.cfi_startproc
	bic	w9, w3, w3, asr #31
	cmp	w9, #16
	b.lo	.L11_vec_byte_widen
	ands	w8, w9, #-32
	b.eq	.L4_vec_byte_widen
	add	x10, x0, w8, uxtw #0
	mov	x11, x1
	mov	x12, x2
	mov	x13, x0
.L3_vec_byte_widen:
	ldp	q0, q1, [x11], #32
	ldp	q2, q3, [x12], #32
	uaddl	v4.8h, v0.8b, v2.8b
	uaddl2	v5.8h, v0.16b, v2.16b
	uaddl	v6.8h, v1.8b, v3.8b
	uaddl2	v7.8h, v1.16b, v3.16b
	ushr	v16.8h, v4.8h, #1
	ushr	v17.8h, v5.8h, #1
	ushr	v18.8h, v6.8h, #1
	ushr	v19.8h, v7.8h, #1
	uzp1	v20.16b, v16.16b, v17.16b
	uzp1	v21.16b, v18.16b, v19.16b
	stp	q20, q21, [x13], #32
	cmp	x13, x10
	b.ne	.L3_vec_byte_widen
.L4_vec_byte_widen:
	ands	w9, w9, #31
	b.le	.L7_vec_byte_widen
	sub	w10, w9, #16
	mov	w11, #0
.L6_vec_byte_widen:
	cmp	w11, w10
	csel	w12, w11, w10, lt
	add	w11, w11, #16
	add	w13, w8, w12
	cmp	w11, w9
	ldr	q22, [x1, w13, sxtw]
	ldr	q23, [x2, w13, sxtw]
	uaddl	v24.8h, v22.8b, v23.8b
	uaddl2	v25.8h, v22.16b, v23.16b
	ushr	v26.8h, v24.8h, #1
	ushr	v27.8h, v25.8h, #1
	uzp1	v28.16b, v26.16b, v27.16b
	str	q28, [x0, w13, sxtw]
	b.lt	.L6_vec_byte_widen
.L7_vec_byte_widen:
	add	w11, w8, w9
	cmp	w11, w3
	b.ge	.L10_vec_byte_widen
.L8_vec_byte_widen:
	add	x8, x1, w11, sxtw #0
	add	x9, x2, w11, sxtw #0
	add	x10, x0, w11, sxtw #0
	sub	w11, w3, w11
	add	x11, x10, w11, uxtw #0
.L9_vec_byte_widen:
	ldrb	w14, [x8], #1
	ldrb	w15, [x9], #1
	add	w17, w14, w15
	asr	w18, w17, #1
	strb	w18, [x10], #1
	cmp	x10, x11
	b.ne	.L9_vec_byte_widen
.L10_vec_byte_widen:
	ret
.L11_vec_byte_widen:
	mov	w11, #0
	cmp	w11, w3
	b.lt	.L8_vec_byte_widen
	b	.L10_vec_byte_widen
	.cfi_endproc
	.size vec_byte_widen, .-vec_byte_widen

	.section .note.GNU-stack, "", %progbits
