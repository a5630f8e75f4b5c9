
	.text
	.p2align 4
	.globl vec_byte_sum
	.type vec_byte_sum, %function
vec_byte_sum:
	.cfi_startproc
	bic	w8, w1, w1, asr #31
	cmp	w8, #16
	b.lo	.L8_vec_byte_sum
	ands	w9, w8, #-16
	b.eq	.L10_vec_byte_sum
	add	x8, x0, w9, uxtw #0
	movi	v0.16b, #0
	movi	v1.16b, #0
	movi	v2.16b, #0
	movi	v3.16b, #0
	mov	x10, x0
.L3_vec_byte_sum:
	ldr	q4, [x10], #16
	cmp	x10, x8
	abs	v5.16b, v4.16b
	uxtl	v6.8h, v5.8b
	uxtl2	v7.8h, v5.16b
	uaddw	v0.4s, v0.4s, v6.4h
	uaddw2	v1.4s, v1.4s, v6.8h
	uaddw	v2.4s, v2.4s, v7.4h
	uaddw2	v3.4s, v3.4s, v7.8h
	b.ne	.L3_vec_byte_sum
.L4_vec_byte_sum:
	add	v0.4s, v0.4s, v1.4s
	add	v0.4s, v0.4s, v2.4s
	add	v0.4s, v0.4s, v3.4s
	addv	s0, v0.4s
	fmov	w8, s0
	cmp	w9, w1
	b.ge	.L7_vec_byte_sum
.L5_vec_byte_sum:
	add	x10, x0, w9, sxtw #0
	sub	w9, w1, w9
	add	x9, x10, w9, uxtw #0
.L6_vec_byte_sum:
	ldrsb	w11, [x10], #1
	cmp	w11, #0
	csneg	w12, w11, w11, ge
	cmp	x10, x9
	add	w8, w8, w12
	b.ne	.L6_vec_byte_sum
.L7_vec_byte_sum:
	mov	w0, w8
	ret
.L8_vec_byte_sum:
	mov	w8, #0
	mov	w9, #0
	cmp	w9, w1
	b.lt	.L5_vec_byte_sum
	b	.L7_vec_byte_sum
.L10_vec_byte_sum:
	movi	v0.16b, #0
	movi	v1.16b, #0
	movi	v2.16b, #0
	movi	v3.16b, #0
	b	.L4_vec_byte_sum
	.cfi_endproc
	.size vec_byte_sum, .-vec_byte_sum

	.section .note.GNU-stack, "", %progbits
