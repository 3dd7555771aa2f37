package kernel

import "math"

// The element-wise functions take operands of dst's shape, and dst may be one
// of them. Rows are done in order, so a dst that repeats one row, and is an
// operand too, adds up each column.

// Add sets dst = a + b.
func Add(dst, a, b Matrix) { apply(opAdd, &operands{dst, a, b, b}) }

// Sub sets dst = a − b.
func Sub(dst, a, b Matrix) { apply(opSub, &operands{dst, a, b, b}) }

// Mul sets dst = a·b, element by element.
func Mul(dst, a, b Matrix) { apply(opMul, &operands{dst, a, b, b}) }

// MulAdd sets dst = a·b + c, element by element.
func MulAdd(dst, a, b, c Matrix) { apply(opMulAdd, &operands{dst, a, b, c}) }

// Max sets dst to a where a > b, and to b elsewhere.
func Max(dst, a, b Matrix) { apply(opMax, &operands{dst, a, b, b}) }

// Where sets dst to c where a > b, and to 0 elsewhere.
func Where(dst, a, b, c Matrix) { apply(opWhere, &operands{dst, a, b, c}) }

// Sigmoid sets dst = 1/(1 + exp(−a)), to within 1e-6.
func Sigmoid(dst, a Matrix) { apply(opSigmoid, &operands{dst, a, a, a}) }

// Tanh sets dst = tanh(a), to within 1e-6.
func Tanh(dst, a Matrix) { apply(opTanh, &operands{dst, a, a, a}) }

// SigmoidSlope sets dst = a·(1 − a)·b: the gradient b, carried back through a
// sigmoid that gave a.
func SigmoidSlope(dst, a, b Matrix) { apply(opSigmoidSlope, &operands{dst, a, b, b}) }

// TanhSlope sets dst = (1 − a²)·b: the gradient b, carried back through a tanh
// that gave a.
func TanhSlope(dst, a, b Matrix) { apply(opTanhSlope, &operands{dst, a, b, b}) }

type operands struct{ dst, a, b, c Matrix }

type operation int

const (
	opAdd operation = iota
	opSub
	opMul
	opMulAdd
	opMax
	opWhere
	opSigmoid
	opTanh
	opSigmoidSlope
	opTanhSlope
)

func apply(op operation, o *operands) {
	rows, cols := o.dst.Rows, o.dst.Cols
	o.dst.mustBe(rows, cols)
	o.a.mustBe(rows, cols)
	o.b.mustBe(rows, cols)
	o.c.mustBe(rows, cols)
	done := applyVectors(op, o)
	if done < cols {
		for i := range rows {
			applyGo(op, o.dst.Row(i)[done:], o.a.Row(i)[done:], o.b.Row(i)[done:], o.c.Row(i)[done:])
		}
	}
}

// applyGo is the plain twin of the element-wise kernels, for one row.
func applyGo(op operation, dst, a, b, c []float32) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	for i := range dst {
		switch op {
		case opAdd:
			dst[i] = a[i] + b[i]
		case opSub:
			dst[i] = a[i] - b[i]
		case opMul:
			dst[i] = a[i] * b[i]
		case opMulAdd:
			dst[i] = a[i]*b[i] + c[i]
		case opMax:
			dst[i] = ifGreater(a[i], b[i], a[i], b[i])
		case opWhere:
			dst[i] = ifGreater(a[i], b[i], c[i], 0)
		case opSigmoid:
			dst[i] = float32(1 / (1 + math.Exp(-float64(a[i]))))
		case opTanh:
			dst[i] = float32(math.Tanh(float64(a[i])))
		case opSigmoidSlope:
			dst[i] = a[i] * (1 - a[i]) * b[i]
		case opTanhSlope:
			dst[i] = (1 - a[i]*a[i]) * b[i]
		}
	}
}

// ifGreater returns x if a > b, else y. Choosing between integers compiles to a
// conditional move, where a branch would be mispredicted half the time.
func ifGreater(a, b, x, y float32) float32 {
	bits, other := math.Float32bits(y), math.Float32bits(x)
	if a > b {
		bits = other
	}
	return math.Float32frombits(bits)
}
