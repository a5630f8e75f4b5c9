
	.text
	.p2align 4
	.globl narrow_phi_ext
	.type narrow_phi_ext, %function
narrow_phi_ext:
	.cfi_startproc
	movzbl	(%rsi), %r8d
	testq	%rdx, %rdx
	movl	$0, %ecx
	cmovge	%rdx, %rcx
	andq	$-4, %rcx
	je	.L17_narrow_phi_ext
	xorl	%r9d, %r9d
	xorl	%eax, %eax
	.p2align 5
.L2_narrow_phi_ext:
	movzbl	(%rdi,%r9), %r10d
	cmpl	%r8d, %r10d
	jne	.L4_narrow_phi_ext
	addl	$1, %eax
	movslq	%eax, %r8
	movzbl	(%rsi,%r8), %r8d
.L4_narrow_phi_ext:
	movzbl	1(%rdi,%r9), %r10d
	cmpl	%r8d, %r10d
	jne	.L6_narrow_phi_ext
	addl	$1, %eax
	movslq	%eax, %r8
	movzbl	(%rsi,%r8), %r8d
.L6_narrow_phi_ext:
	movzbl	2(%rdi,%r9), %r10d
	cmpl	%r8d, %r10d
	jne	.L8_narrow_phi_ext
	addl	$1, %eax
	movslq	%eax, %r8
	movzbl	(%rsi,%r8), %r8d
.L8_narrow_phi_ext:
	movzbl	3(%rdi,%r9), %r10d
	cmpl	%r8d, %r10d
	jne	.L10_narrow_phi_ext
	addl	$1, %eax
	movslq	%eax, %r8
	movzbl	(%rsi,%r8), %r8d
.L10_narrow_phi_ext:
	addq	$4, %r9
	cmpq	%rcx, %r9
	jne	.L2_narrow_phi_ext
.L11_narrow_phi_ext:
	cmpq	%rdx, %rcx
	jge	.L16_narrow_phi_ext
	movzbl	%r8b, %r8d
	.p2align 5
.L13_narrow_phi_ext:
	movzbl	(%rdi,%rcx), %r9d
	cmpl	%r8d, %r9d
	jne	.L15_narrow_phi_ext
	addl	$1, %eax
	movslq	%eax, %r8
	movzbl	(%rsi,%r8), %r8d
.L15_narrow_phi_ext:
	addq	$1, %rcx
	cmpq	%rdx, %rcx
	jl	.L13_narrow_phi_ext
.L16_narrow_phi_ext:
	ret
.L17_narrow_phi_ext:
	xorl	%eax, %eax
	jmp	.L11_narrow_phi_ext
	.cfi_endproc
	.size narrow_phi_ext, .-narrow_phi_ext

	.section .note.GNU-stack, "", %progbits
