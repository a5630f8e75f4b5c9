
	.text
	.p2align 4
	.globl vec_short_trip
	.type vec_short_trip, %function
vec_short_trip:
	.cfi_startproc
	movl	%edx, %eax
	addq	%rdi, %rax
	cmpl	$16, %edx
	jb	.L11_vec_short_trip
	movq	%rdi, %rcx
	subq	%rsi, %rcx
	addq	$-1, %rcx
	cmpq	$127, %rcx
	movl	$0, %ecx
	cmovae	%edx, %ecx
	movl	%ecx, %r8d
	andl	$-128, %r8d
	movl	%edx, %r10d
	subl	%r8d, %r10d
	leaq	(%rdi,%r8), %r9
	cmpl	%r10d, %edx
	je	.L4_vec_short_trip
	movq	%rsi, %rdx
	.p2align 5
.L3_vec_short_trip:
	vmovups	(%rdx), %ymm0
	vmovups	32(%rdx), %ymm1
	vmovups	64(%rdx), %ymm2
	vmovups	96(%rdx), %ymm3
	vmovups	%ymm0, (%rdi)
	vmovups	%ymm1, 32(%rdi)
	vmovups	%ymm2, 64(%rdi)
	vmovups	%ymm3, 96(%rdi)
	addq	$128, %rdx
	addq	$128, %rdi
	cmpq	%r9, %rdi
	jne	.L3_vec_short_trip
.L4_vec_short_trip:
	addq	%rsi, %r8
	movl	%ecx, %edx
	andl	$96, %edx
	movl	%r10d, %r11d
	subl	%edx, %r11d
	leaq	(%r9,%rdx), %rsi
	cmpl	%r11d, %r10d
	je	.L7_vec_short_trip
	movq	%r8, %rdi
	.p2align 5
.L6_vec_short_trip:
	vmovups	(%rdi), %ymm0
	vmovups	%ymm0, (%r9)
	addq	$32, %rdi
	addq	$32, %r9
	cmpq	%rsi, %r9
	jne	.L6_vec_short_trip
.L7_vec_short_trip:
	addq	%rdx, %r8
	andl	$16, %ecx
	movl	%r11d, %edx
	subl	%ecx, %edx
	leaq	(%rsi,%rcx), %rdi
	cmpl	%edx, %r11d
	je	.L10_vec_short_trip
	movq	%r8, %r9
	.p2align 5
.L9_vec_short_trip:
	vmovups	(%r9), %xmm0
	vmovups	%xmm0, (%rsi)
	addq	$16, %r9
	addq	$16, %rsi
	cmpq	%rdi, %rsi
	jne	.L9_vec_short_trip
.L10_vec_short_trip:
	movq	%r8, %rsi
	addq	%rcx, %rsi
.L11_vec_short_trip:
	testl	%edx, %edx
	je	.L14_vec_short_trip
	movl	%edx, %ecx
	addq	%rdi, %rcx
	.p2align 5
.L13_vec_short_trip:
	movzbl	(%rsi), %edx
	addq	$1, %rsi
	movb	%dl, (%rdi)
	addq	$1, %rdi
	cmpq	%rcx, %rdi
	jne	.L13_vec_short_trip
.L14_vec_short_trip:
	vzeroupper
	ret
	.cfi_endproc
	.size vec_short_trip, .-vec_short_trip

	.section .note.GNU-stack, "", %progbits
