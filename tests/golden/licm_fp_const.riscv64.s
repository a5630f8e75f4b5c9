
	.text
	.p2align 4
	.globl licm_fp_const
	.type licm_fp_const, %function
licm_fp_const:
	.cfi_startproc
	beqz	a2, .L3_licm_fp_const
	fld	fa5, .Lconst0_licm_fp_const, t5
	fld	fa4, .Lconst1_licm_fp_const, t5
.L2_licm_fp_const:
	slli	a5, a2, 3
	add	a4, a0, a5
	fld	fa3, 0(a4)
	fmul.d	fa3, fa3, fa5
	fadd.d	fa3, fa3, fa4
	fsd	fa3, 0(a4)
	add	a5, a1, a5
	ld	a2, 0(a5)
	bnez	a2, .L2_licm_fp_const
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
