
	.text
	.p2align 4
	.globl reload_after_branch
	.type reload_after_branch, %function
reload_after_branch:
	.cfi_startproc
	movl	12(%rdi), %eax
	movl	$16, %r8d
	subl	%edx, %r8d
	shlxl	%eax, %esi, %ecx
	orl	8(%rdi), %ecx
	cmpl	%r8d, %eax
	jle	.L2_reload_after_branch
	movq	(%rdi), %rax
	leaq	1(%rax), %r8
	movq	%r8, (%rdi)
	movb	%cl, (%rax)
	movl	12(%rdi), %eax
	movl	$16, %ecx
	subl	%eax, %ecx
	sarxl	%ecx, %esi, %ecx
	addl	$-16, %edx
	addl	%edx, %eax
	movl	%ecx, 8(%rdi)
	movl	%eax, 12(%rdi)
	ret
.L2_reload_after_branch:
	addl	%edx, %eax
	movl	%ecx, 8(%rdi)
	movl	%eax, 12(%rdi)
	ret
	.cfi_endproc
	.size reload_after_branch, .-reload_after_branch

	.section .note.GNU-stack, "", %progbits
