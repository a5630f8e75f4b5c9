
	.text
	.p2align 4
	.globl postra_sink_arg
	.type postra_sink_arg, %function
postra_sink_arg:
	.cfi_startproc
	beqz	a0, .L2_postra_sink_arg
	addi	sp, sp, -16
	.cfi_def_cfa_offset 16
	sd	ra, 8(sp)
	.cfi_offset 1, -8
	sd	s0, 0(sp)
	.cfi_offset 8, -16
	mv	s0, a1
	call	work
	addw	a0, a0, s0
	ld	ra, 8(sp)
	ld	s0, 0(sp)
	addi	sp, sp, 16
	.cfi_def_cfa_offset 0
	.cfi_restore 1
	.cfi_restore 8
	ret
.L2_postra_sink_arg:
	ret
	.cfi_endproc
	.size postra_sink_arg, .-postra_sink_arg

	.section .note.GNU-stack, "", %progbits
