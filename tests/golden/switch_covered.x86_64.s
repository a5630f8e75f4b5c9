
	.text
	.p2align 4
	.globl switch_covered
	.type switch_covered, %function
switch_covered:
	.cfi_startproc
	andl	$15, %edi
	leaq	.Ltable0_switch_covered(%rip), %r11
	movslq	(%r11,%rdi,4), %r10
	addq	%r11, %r10
	jmp	*%r10
.L1_switch_covered:
	jmp	op0
.L2_switch_covered:
	jmp	op1
.L3_switch_covered:
	jmp	op2
.L4_switch_covered:
	jmp	op3
.L5_switch_covered:
	jmp	op4
.L6_switch_covered:
	jmp	op5
.L7_switch_covered:
	jmp	op6
.L8_switch_covered:
	jmp	op7
.L9_switch_covered:
	jmp	op8
.L10_switch_covered:
	jmp	op9
.L11_switch_covered:
	jmp	op10
.L12_switch_covered:
	jmp	op11
.L13_switch_covered:
	jmp	op12
.L14_switch_covered:
	jmp	op13
.L15_switch_covered:
	jmp	op14
.L16_switch_covered:
	jmp	op15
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
