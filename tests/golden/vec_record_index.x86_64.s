
	.text
	.p2align 4
	.globl vec_record_index
	.type vec_record_index, %function
vec_record_index:
	.cfi_startproc
	testl	%edx, %edx
	movl	$0, %ecx
	cmovge	%edx, %ecx
	cmpl	$8, %ecx
	jb	.L4_vec_record_index
	movq	%rcx, %r8
	shlq	$4, %r8
	leaq	(%rsi,%r8), %rax
	addq	%rdi, %r8
	cmpq	%rdi, %rax
	movl	$0, %eax
	cmovle	%ecx, %eax
	cmpq	%rsi, %r8
	cmovle	%ecx, %eax
	andl	$-8, %eax
	je	.L5_vec_record_index
	vpbroadcastd	%xmm0, %ymm1
	movq	%rax, %rcx
	shlq	$4, %rcx
	addq	%rdi, %rcx
	movq	%rsi, %r8
	movq	%rdi, %r9
	.p2align 5
.L3_vec_record_index:
	vmulps	(%r8), %ymm1, %ymm2
	vaddps	(%r9), %ymm2, %ymm2
	vmulps	32(%r8), %ymm1, %ymm3
	vaddps	32(%r9), %ymm3, %ymm3
	vmulps	64(%r8), %ymm1, %ymm4
	vaddps	64(%r9), %ymm4, %ymm4
	vmulps	96(%r8), %ymm1, %ymm5
	vaddps	96(%r9), %ymm5, %ymm5
	vmovups	%ymm2, (%r9)
	vmovups	%ymm3, 32(%r9)
	vmovups	%ymm4, 64(%r9)
	vmovups	%ymm5, 96(%r9)
	addq	$128, %r8
	addq	$128, %r9
	cmpq	%rcx, %r9
	jne	.L3_vec_record_index
	jmp	.L5_vec_record_index
.L4_vec_record_index:
	xorl	%eax, %eax
.L5_vec_record_index:
	cmpl	%edx, %eax
	jge	.L8_vec_record_index
	leal	(,%rax,4), %ecx
	movslq	%ecx, %r8
	leaq	(%rsi,%r8,4), %rcx
	leaq	(%rdi,%r8,4), %rsi
	subl	%eax, %edx
	shlq	$4, %rdx
	addq	%rsi, %rdx
	.p2align 5
.L7_vec_record_index:
	vmulss	(%rcx), %xmm0, %xmm1
	vaddss	(%rsi), %xmm1, %xmm1
	vmovss	%xmm1, (%rsi)
	vmulss	4(%rcx), %xmm0, %xmm1
	vaddss	4(%rsi), %xmm1, %xmm1
	vmovss	%xmm1, 4(%rsi)
	vmulss	8(%rcx), %xmm0, %xmm1
	vaddss	8(%rsi), %xmm1, %xmm1
	vmovss	%xmm1, 8(%rsi)
	vmulss	12(%rcx), %xmm0, %xmm1
	vaddss	12(%rsi), %xmm1, %xmm1
	vmovss	%xmm1, 12(%rsi)
	addq	$16, %rcx
	addq	$16, %rsi
	cmpq	%rdx, %rsi
	jne	.L7_vec_record_index
.L8_vec_record_index:
	vzeroupper
	ret
	.cfi_endproc
	.size vec_record_index, .-vec_record_index

	.section .note.GNU-stack, "", %progbits
