#include "textflag.h"

// Both go along the rows 32 columns at a time, which Y0 to Y3 hold.
//
//	DI  those columns of the first argument   R8  the end of it
//	SI  those columns of the first row        R9  the bytes in a row
//	R10 the first unit                        R11 the end of the units
//	BX  the present unit                      AX  its row, and Y4 its value

#define BOUNDS \
	SHLQ $2, R9 \
	LEAQ (DI)(R9*1), R8 \
	LEAQ (R10)(R11*8), R11

#define COLUMNS \
	VMOVUPS (DI), Y0 \
	VMOVUPS 32(DI), Y1 \
	VMOVUPS 64(DI), Y2 \
	VMOVUPS 96(DI), Y3 \
	MOVQ R10, BX

#define UNIT \
	MOVLQSX (BX), AX \
	IMULQ R9, AX \
	ADDQ SI, AX \
	VBROADCASTSS 4(BX), Y4 \
	ADDQ $8, BX

#define TAKE(offset, sum) \
	VMULPS offset(AX), Y4, Y5 \
	VADDPS Y5, sum, sum

#define GIVE(offset, err) \
	VMULPS err, Y4, Y5 \
	VADDPS offset(AX), Y5, Y5 \
	VMOVUPS Y5, offset(AX)

// func avxGather(sums, weights []float32, units []Unit)
TEXT ·avxGather(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R9
	MOVQ weights_base+24(FP), SI
	MOVQ units_base+48(FP), R10
	MOVQ units_len+56(FP), R11
	BOUNDS

columns:
	COLUMNS
	JMP more

unit:
	UNIT
	TAKE(0, Y0)
	TAKE(32, Y1)
	TAKE(64, Y2)
	TAKE(96, Y3)

more:
	CMPQ    BX, R11
	JB      unit
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, SI
	CMPQ    DI, R8
	JB      columns
	VZEROUPPER
	RET

// func avxScatter(errs, weights []float32, units []Unit)
TEXT ·avxScatter(SB), NOSPLIT, $0-72
	MOVQ errs_base+0(FP), DI
	MOVQ errs_len+8(FP), R9
	MOVQ weights_base+24(FP), SI
	MOVQ units_base+48(FP), R10
	MOVQ units_len+56(FP), R11
	BOUNDS

columns:
	COLUMNS
	JMP more

unit:
	UNIT
	GIVE(0, Y0)
	GIVE(32, Y1)
	GIVE(64, Y2)
	GIVE(96, Y3)

more:
	CMPQ BX, R11
	JB   unit
	ADDQ $128, DI
	ADDQ $128, SI
	CMPQ DI, R8
	JB   columns
	VZEROUPPER
	RET
