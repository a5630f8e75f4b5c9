
	.text
	.p2align 4
	.globl sink_fdiv_edge
	.type sink_fdiv_edge, %function
sink_fdiv_edge:
	.cfi_startproc
	beqz	a0, .L2_sink_fdiv_edge
	addi	sp, sp, -16
	.cfi_def_cfa_offset 16
	sd	ra, 8(sp)
	.cfi_offset 1, -8
	call	slow
	ld	ra, 8(sp)
	addi	sp, sp, 16
	.cfi_def_cfa_offset 0
	.cfi_restore 1
	fld	fa5, .Lconst0_sink_fdiv_edge, t5
	fadd.d	fa0, fa0, fa5
	ret
.L2_sink_fdiv_edge:
	fdiv.d	fa0, fa0, fa1
	fld	fa5, .Lconst0_sink_fdiv_edge, t5
	fadd.d	fa0, fa0, fa5
	ret
	.cfi_endproc
	.size sink_fdiv_edge, .-sink_fdiv_edge
	.section .rodata.cst8, "aM", %progbits, 8
	.balign 8
.Lconst0_sink_fdiv_edge:
	.long 0, 1072693248

	.section .note.GNU-stack, "", %progbits
