
	.text
	.p2align 4
	.globl vec_record_index
	.type vec_record_index, %function
vec_record_index:
	.cfi_startproc
	bic	w8, w2, w2, asr #31
	cmp	w8, #4
	b.lo	.L4_vec_record_index
	add	x9, x1, x8, lsl #4
	add	x10, x0, x8, lsl #4
	cmp	x9, x0
	ccmp	x10, x1, #4, gt
	csel	w8, w8, wzr, le
	ands	w8, w8, #-4
	b.eq	.L5_vec_record_index
	dup	v1.4s, v0.s[0]
	add	x9, x0, w8, uxtw #4
	mov	x10, x1
	mov	x11, x0
.L3_vec_record_index:
	ldp	q2, q3, [x10], #64
	ldp	q7, q16, [x11]
	ldp	q17, q18, [x11, #32]
	ldp	q4, q5, [x10, #-32]
	fmul	v6.4s, v2.4s, v1.4s
	fmul	v20.4s, v3.4s, v1.4s
	fmul	v22.4s, v4.4s, v1.4s
	fmul	v24.4s, v5.4s, v1.4s
	fadd	v19.4s, v7.4s, v6.4s
	fadd	v21.4s, v16.4s, v20.4s
	fadd	v23.4s, v17.4s, v22.4s
	fadd	v25.4s, v18.4s, v24.4s
	stp	q19, q21, [x11], #64
	cmp	x11, x9
	stp	q23, q25, [x11, #-32]
	b.ne	.L3_vec_record_index
	b	.L5_vec_record_index
.L4_vec_record_index:
	mov	w8, #0
.L5_vec_record_index:
	cmp	w8, w2
	b.ge	.L8_vec_record_index
	lsl	w10, w8, #2
	add	x9, x1, w10, sxtw #2
	add	x10, x0, w10, sxtw #2
	sub	w8, w2, w8
	add	x8, x10, w8, uxtw #4
.L7_vec_record_index:
	ldr	s26, [x9], #16
	ldp	s28, s1, [x10]
	fmul	s27, s26, s0
	fadd	s29, s28, s27
	str	s29, [x10], #16
	ldr	s30, [x9, #-12]
	cmp	x10, x8
	ldp	s5, s17, [x10, #-8]
	fmul	s31, s30, s0
	fadd	s2, s1, s31
	str	s2, [x10, #-12]
	ldr	s3, [x9, #-8]
	fmul	s4, s3, s0
	fadd	s6, s5, s4
	str	s6, [x10, #-8]
	ldr	s7, [x9, #-4]
	fmul	s16, s7, s0
	fadd	s18, s17, s16
	str	s18, [x10, #-4]
	b.ne	.L7_vec_record_index
.L8_vec_record_index:
	ret
	.cfi_endproc
	.size vec_record_index, .-vec_record_index

	.section .note.GNU-stack, "", %progbits
