
	.text
	.p2align 4
	.globl licm_fp_const
	.type licm_fp_const, %function
licm_fp_const:
	.cfi_startproc
	testq	%rdx, %rdx
	je	.L3_licm_fp_const
	vmovsd	.Lconst0_licm_fp_const(%rip), %xmm0
	vmovsd	.Lconst1_licm_fp_const(%rip), %xmm1
	.p2align 5
.L2_licm_fp_const:
	vmulsd	(%rdi,%rdx,8), %xmm0, %xmm2
	vaddsd	%xmm1, %xmm2, %xmm2
	vmovsd	%xmm2, (%rdi,%rdx,8)
	movq	(%rsi,%rdx,8), %rdx
	testq	%rdx, %rdx
	jne	.L2_licm_fp_const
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
