
	.text
	.p2align 4
	.globl loop_two_bounds
	.type loop_two_bounds, %function
loop_two_bounds:
	.cfi_startproc
	cmpl	$200, %esi
	movl	$200, %ecx
	cmovl	%esi, %ecx
	testl	%ecx, %ecx
	jle	.L5_loop_two_bounds
	xorl	%eax, %eax
	.p2align 5
.L2_loop_two_bounds:
	cmpl	$0, (%rdi,%rax,4)
	je	.L4_loop_two_bounds
	addq	$1, %rax
	cmpl	%ecx, %eax
	jl	.L2_loop_two_bounds
.L4_loop_two_bounds:
	ret
.L5_loop_two_bounds:
	xorl	%eax, %eax
	ret
	.cfi_endproc
	.size loop_two_bounds, .-loop_two_bounds

	.section .note.GNU-stack, "", %progbits
