
	.text
	.p2align 4
	.globl vec_pointer_bound
	.type vec_pointer_bound, %function
vec_pointer_bound:
	.cfi_startproc
	movq	%rsi, %rcx
	subq	%rdi, %rcx
	addq	$-1, %rcx
	shrq	$2, %rcx
	addq	$1, %rcx
	cmpq	%rsi, %rdi
	movl	$0, %eax
	cmovb	%rcx, %rax
	movq	%rax, %rsi
	andq	$-32, %rsi
	vmovd	%edx, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	leaq	(%rdi,%rsi,4), %rcx
	je	.L2_vec_pointer_bound
	.p2align 5
.L1_vec_pointer_bound:
	vpaddd	(%rdi), %ymm0, %ymm1
	vpaddd	32(%rdi), %ymm0, %ymm2
	vpaddd	64(%rdi), %ymm0, %ymm3
	vpaddd	96(%rdi), %ymm0, %ymm4
	vmovups	%ymm1, (%rdi)
	vmovups	%ymm2, 32(%rdi)
	vmovups	%ymm3, 64(%rdi)
	vmovups	%ymm4, 96(%rdi)
	addq	$128, %rdi
	cmpq	%rcx, %rdi
	jne	.L1_vec_pointer_bound
.L2_vec_pointer_bound:
	movq	%rax, %rdi
	andq	$24, %rdi
	leaq	(%rsi,%rdi), %r8
	leaq	(%rcx,%rdi,4), %rdi
	cmpq	%r8, %rsi
	je	.L4_vec_pointer_bound
	.p2align 5
.L3_vec_pointer_bound:
	vpaddd	(%rcx), %ymm0, %ymm1
	vmovups	%ymm1, (%rcx)
	addq	$32, %rcx
	cmpq	%rdi, %rcx
	jne	.L3_vec_pointer_bound
.L4_vec_pointer_bound:
	cmpq	%rax, %r8
	jge	.L7_vec_pointer_bound
	subq	%r8, %rax
	leaq	(%rdi,%rax,4), %rax
	.p2align 5
.L6_vec_pointer_bound:
	addl	%edx, (%rdi)
	addq	$4, %rdi
	cmpq	%rax, %rdi
	jne	.L6_vec_pointer_bound
.L7_vec_pointer_bound:
	vzeroupper
	ret
	.cfi_endproc
	.size vec_pointer_bound, .-vec_pointer_bound

	.section .note.GNU-stack, "", %progbits
