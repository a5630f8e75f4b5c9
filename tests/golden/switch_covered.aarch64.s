
	.text
	.p2align 4
	.globl switch_covered
	.type switch_covered, %function
switch_covered:
	.cfi_startproc
	and	w8, w0, #15
	adrp	x16, .Ltable0_switch_covered
	add	x16, x16, :lo12:.Ltable0_switch_covered
	ldrsw	x17, [x16, x8, lsl #2]
	add	x16, x16, x17
	br	x16
.L1_switch_covered:
	b	op0
.L2_switch_covered:
	b	op1
.L3_switch_covered:
	b	op2
.L4_switch_covered:
	b	op3
.L5_switch_covered:
	b	op4
.L6_switch_covered:
	b	op5
.L7_switch_covered:
	b	op6
.L8_switch_covered:
	b	op7
.L9_switch_covered:
	b	op8
.L10_switch_covered:
	b	op9
.L11_switch_covered:
	b	op10
.L12_switch_covered:
	b	op11
.L13_switch_covered:
	b	op12
.L14_switch_covered:
	b	op13
.L15_switch_covered:
	b	op14
.L16_switch_covered:
	b	op15
	.cfi_endproc
	.size switch_covered, .-switch_covered
	.section .rodata
	.balign 4
.Ltable0_switch_covered:
	.long .L1_switch_covered-.Ltable0_switch_covered
	.long .L2_switch_covered-.Ltable0_switch_covered
	.long .L3_switch_covered-.Ltable0_switch_covered
	.long .L4_switch_covered-.Ltable0_switch_covered
	.long .L5_switch_covered-.Ltable0_switch_covered
	.long .L6_switch_covered-.Ltable0_switch_covered
	.long .L7_switch_covered-.Ltable0_switch_covered
	.long .L8_switch_covered-.Ltable0_switch_covered
	.long .L9_switch_covered-.Ltable0_switch_covered
	.long .L10_switch_covered-.Ltable0_switch_covered
	.long .L11_switch_covered-.Ltable0_switch_covered
	.long .L12_switch_covered-.Ltable0_switch_covered
	.long .L13_switch_covered-.Ltable0_switch_covered
	.long .L14_switch_covered-.Ltable0_switch_covered
	.long .L15_switch_covered-.Ltable0_switch_covered
	.long .L16_switch_covered-.Ltable0_switch_covered

	.section .note.GNU-stack, "", %progbits
