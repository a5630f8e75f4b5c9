
	.text
	.p2align 4
	.globl beyond_lane_sum
	.type beyond_lane_sum, %function
beyond_lane_sum:
	.cfi_startproc
	adrp	x16, :got:data
	ldr	x9, [x16, :got_lo12:data]
	add	x8, x9, #4032
	sub	x9, x9, #64
	movi	v0.16b, #0
	movi	v1.16b, #0
	movi	v2.16b, #0
	movi	v3.16b, #0
.L1_beyond_lane_sum:
	ldp	q5, q4, [x8, #32]
	ldp	q7, q6, [x8], #-64
	add	v0.4s, v0.4s, v4.4s
	add	v1.4s, v1.4s, v5.4s
	add	v2.4s, v2.4s, v6.4s
	add	v3.4s, v3.4s, v7.4s
	cmp	x8, x9
	b.ne	.L1_beyond_lane_sum
	add	v0.4s, v0.4s, v1.4s
	add	v0.4s, v0.4s, v2.4s
	add	v0.4s, v0.4s, v3.4s
	addv	s0, v0.4s
	fmov	w0, s0
	ret
	.cfi_endproc
	.size beyond_lane_sum, .-beyond_lane_sum

	.section .note.GNU-stack, "", %progbits
