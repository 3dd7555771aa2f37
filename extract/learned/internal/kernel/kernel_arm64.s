//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// NEXT sets row to the one after prev, or to prev if the tile has only n rows.
// R1 holds the number of rows and R2 the stride in bytes.
#define NEXT(n, prev, row) \
	ADD  R2, prev, row; \
	CMP  $n, R1;        \
	CSEL GT, row, prev, row

// ROWS points R8 to R13 at the tile's rows of one operand, offset bytes along.
#define ROWS(operand, stride, offset) \
	MOVD operand(R0), R8; \
	ADD  offset, R8;      \
	MOVD stride(R0), R2;  \
	LSL  $2, R2;          \
	NEXT(1, R8, R9);      \
	NEXT(2, R9, R10);     \
	NEXT(3, R10, R11);    \
	NEXT(4, R11, R12);    \
	NEXT(5, R12, R13)

// STEP adds the next value of a row of a, times the row of b in V24 to V27, to
// that row's sums.
#define STEP(row, v, s0, s1, s2, s3) \
	VLD1R.P (row)(R3), [v.S4];  \
	VFMLA   V24.S4, v.S4, s0.S4; \
	VFMLA   V25.S4, v.S4, s1.S4; \
	VFMLA   V26.S4, v.S4, s2.S4; \
	VFMLA   V27.S4, v.S4, s3.S4

// func multiplyNEON(t *tile)
TEXT ·multiplyNEON(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD tile_rows(R0), R1
	MOVD tile_aStep(R0), R3
	LSL  $2, R3
	MOVD tile_bStride(R0), R4
	LSL  $2, R4
	MOVD tile_b(R0), R5         // the current panel of b
	MOVD tile_panels(R0), R6    // panels left
	MOVD ZR, R7                 // bytes along the rows of c and dst

panel:
	ROWS(tile_c, tile_cStride, R7)
	VLD1 (R8), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R9), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R10), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R11), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1 (R12), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R13), [V20.S4, V21.S4, V22.S4, V23.S4]
	ROWS(tile_a, tile_aStride, $0)
	MOVD R5, R14
	MOVD tile_depth(R0), R15

depth:
	VLD1.P (R14)(R4), [V24.S4, V25.S4, V26.S4, V27.S4]
	STEP(R8, V28, V0, V1, V2, V3)
	STEP(R9, V29, V4, V5, V6, V7)
	STEP(R10, V30, V8, V9, V10, V11)
	STEP(R11, V31, V12, V13, V14, V15)
	STEP(R12, V28, V16, V17, V18, V19)
	STEP(R13, V29, V20, V21, V22, V23)
	SUBS $1, R15
	BNE  depth

	ROWS(tile_dst, tile_dstStride, R7)
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R8)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R9)
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R10)
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R11)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R12)
	VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R13)
	ADD  $(4*const_PanelCols), R5
	ADD  $(4*const_PanelCols), R7
	SUBS $1, R6
	BNE  panel
	RET
