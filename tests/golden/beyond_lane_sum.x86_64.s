
	.text
	.p2align 4
	.globl beyond_lane_sum
	.type beyond_lane_sum, %function
beyond_lane_sum:
	.cfi_startproc
	movq	data@GOTPCREL(%rip), %rax
	vxorps	%ymm0, %ymm0, %ymm0
	vxorps	%ymm1, %ymm1, %ymm1
	vxorps	%ymm2, %ymm2, %ymm2
	vxorps	%ymm3, %ymm3, %ymm3
	movl	$1023, %ecx
	.p2align 5
.L1_beyond_lane_sum:
	vpaddd	-28(%rax,%rcx,4), %ymm0, %ymm0
	vpaddd	-60(%rax,%rcx,4), %ymm1, %ymm1
	vpaddd	-92(%rax,%rcx,4), %ymm2, %ymm2
	vpaddd	-124(%rax,%rcx,4), %ymm3, %ymm3
	addq	$-32, %rcx
	cmpl	$-1, %ecx
	jne	.L1_beyond_lane_sum
	vpaddd	%ymm1, %ymm0, %ymm0
	vpaddd	%ymm2, %ymm0, %ymm0
	vpaddd	%ymm3, %ymm0, %ymm0
	vextracti128	$1, %ymm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vpshufd	$78, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vpshufd	$177, %xmm0, %xmm1
	vpaddd	%xmm0, %xmm1, %xmm0
	vmovd	%xmm0, %eax
	vzeroupper
	ret
	.cfi_endproc
	.size beyond_lane_sum, .-beyond_lane_sum

	.section .note.GNU-stack, "", %progbits
