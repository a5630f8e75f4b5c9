
	.text
	.p2align 4
	.globl licm_fp_const
	.type licm_fp_const, %function
licm_fp_const:
	.cfi_startproc
	cbz	x2, .L3_licm_fp_const
	adrp	x16, .Lconst0_licm_fp_const
	ldr	d0, [x16, :lo12:.Lconst0_licm_fp_const]
	adrp	x16, .Lconst1_licm_fp_const
	ldr	d1, [x16, :lo12:.Lconst1_licm_fp_const]
.L2_licm_fp_const:
	ldr	d2, [x0, x2, lsl #3]
	fmul	d3, d2, d0
	fadd	d4, d3, d1
	str	d4, [x0, x2, lsl #3]
	ldr	x2, [x1, x2, lsl #3]
	cbnz	x2, .L2_licm_fp_const
.L3_licm_fp_const:
	ret
	.cfi_endproc
	.size licm_fp_const, .-licm_fp_const
	.section .rodata.cst8, "aM", %progbits, 8
	.balign 8
.Lconst0_licm_fp_const:
	.long 309237645, 1072939139
	.section .rodata.cst8, "aM", %progbits, 8
	.balign 8
.Lconst1_licm_fp_const:
	.long -1649267442, 1075521519

	.section .note.GNU-stack, "", %progbits
