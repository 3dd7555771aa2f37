package bch

// lanes is how many elements the assembly takes at once. Rows are padded to a multiple of it.
const lanes = 64

func padded(length int) int { return (length + lanes - 1) / lanes * lanes }

// matrix is rows of field elements, end to end.
type matrix struct {
	elements []uint16
	columns  int
}

// powers returns the matrix whose element (i, j) is α^(i·j·step).
func (f *field) powers(rows, columns, step int) matrix {
	m := matrix{make([]uint16, rows*padded(columns)), padded(columns)}
	for i := range rows {
		for j := range columns {
			m.elements[i*m.columns+j] = f.exp[i*j%f.n*step%f.n]
		}
	}
	return m
}

// combineGo sets sum to Σ coefficients[i]·(row i), for coefficients of so many bits. It is
// the only arithmetic on secrets. It follows Horner's rule over the bits: the sum so far
// is multiplied by α, and a mask adds each row whose coefficient has the next bit.
// The sum may be one of the rows.
func (f *field) combineGo(sum, coefficients []uint16, bits int, rows matrix) {
	const lowestBits = 0x0001_0001_0001_0001
	for from := 0; from < rows.columns; from += lanes {
		var part [lanes / 4]uint64 // four elements in each
		for bit := bits - 1; bit >= 0; bit-- {
			for j, x := range &part {
				overflows := x >> (f.m - 1) & lowestBits
				part[j] = x<<1 ^ overflows*uint64(f.primitive)
			}
			for i, coefficient := range coefficients {
				row, mask := (*[lanes]uint16)(rows.elements[i*rows.columns+from:]), -uint64(coefficient>>bit&1)
				for j := range part {
					x := (*[4]uint16)(row[4*j:])
					part[j] ^= mask & (uint64(x[0]) | uint64(x[1])<<16 | uint64(x[2])<<32 | uint64(x[3])<<48)
				}
			}
		}
		for j := range lanes {
			sum[from+j] = uint16(part[j/4] >> (j % 4 * 16))
		}
	}
}
