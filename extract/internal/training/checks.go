package training

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gaitkey/gaitkey/extract/internal/check"
	"github.com/gaitkey/gaitkey/features/stride"
	"github.com/gaitkey/gaitkey/internal/parallel"
	"github.com/gaitkey/gaitkey/internal/sim/fault"
	"github.com/gaitkey/gaitkey/internal/threshold"
	"github.com/gaitkey/gaitkey/internal/vec"
)

// perExample is how many strides of an example are learned from, so that each person counts alike.
const perExample = 24

// fitChecks learns the checks from examples of every kind with a gyroscope, and any without one.
//
// Public sets of pockets hold a few walks that move as a swinging arm does. So it
// fits twice, the second time without the pockets that the first fit places off the leg.
func fitChecks(examples []example, reference stride.Reference) (*check.Checks, error) {
	c := &check.Checks{Reference: reference.Append(nil)}
	examples = slices.Concat(examples, simulatedPositions(examples, reference))
	if err := fitOnce(c, examples); err != nil {
		return nil, err
	}
	examples = slices.DeleteFunc(examples, func(e example) bool {
		condition := conditionOf(c, e)
		return (e.kind == threshold.Pocket || e.kind.IsFault()) && threshold.OffTheLeg[condition.Position()]
	})
	return c, fitOnce(c, examples)
}

// simulatedPositions moves some pockets to the chest, the hand and the wrist, by
// rough physics. Each of those was recorded at one site only, whose quirks the
// judge would otherwise take for the position.
func simulatedPositions(examples []example, reference stride.Reference) (simulated []example) {
	const people = 16 // about as many as each real set has
	pockets := slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.kind != threshold.Pocket || !e.gyro })
	kinds := []threshold.Kind{threshold.Chest, threshold.Hand, threshold.Wrist}
	for _, pocket := range vec.Spaced(pockets, people) {
		for i, move := range []func(*stride.Stride){fault.ToChest, fault.ToHand, fault.ToWrist} {
			moved := example{kind: kinds[i], gyro: true, strides: slices.Clone(pocket.strides)}
			for n := range moved.strides {
				moved.strides[n].Align(&reference)
				move(&moved.strides[n])
			}
			simulated = append(simulated, moved)
		}
	}
	return simulated
}

// conditionOf returns the mean condition of an example, with no policy.
func conditionOf(c *check.Checks, e example) threshold.Condition {
	var mean, one threshold.Condition
	for i, x := range featuresOf(c, e, e.gyro) {
		c.JudgeFor(e.gyro).Weigh(&one, x)
		mean.Blend(&one, 1/float64(i+1))
	}
	return mean
}

func featuresOf(c *check.Checks, e example, gyro bool) (rows [][]float64) {
	checker := c.Start(gyro, threshold.Policy{})
	for _, s := range vec.Spaced(e.strides, perExample) {
		rows = append(rows, slices.Clone(checker.Read(new(check.Verdict), &s, 1)))
	}
	return rows
}

func fitOnce(c *check.Checks, examples []example) (err error) {
	if c.Predictor, err = fitPredictor(examples, stride.ReferenceOf(c.Reference)); err != nil {
		return err
	}
	return parallel.For(2, func(i int) (err error) {
		gyro := i == 1
		*c.JudgeFor(gyro), err = fitJudge(c, examples, gyro)
		return err
	})
}

func fitJudge(c *check.Checks, examples []example, gyro bool) (check.Judge, error) {
	// Each kind weighs 1 in all, and a pocket more, which trades the owner's FRR
	// against leaks. The ridge keeps the chances modest on unseen sets.
	const pocketWeight, ridge = 2, 0.11
	classes := make([]class, threshold.Kinds)
	for _, e := range examples {
		if gyro && e.gyro || !gyro && !e.kind.NeedsGyro() {
			classes[e.kind].Examples = append(classes[e.kind].Examples, featuresOf(c, e, gyro)...)
		}
	}
	for k := range classes {
		classes[k].Weight = 1 / float64(max(1, len(classes[k].Examples)))
	}
	classes[threshold.Pocket].Weight *= pocketWeight
	weights, err := fitLogistic(classes, ridge)
	if err != nil {
		return check.Judge{}, err
	}

	// The novelty is measured from all the positions that can enrol.
	whitening, err := whiteningOf(slices.Concat(classes[threshold.Pocket].Examples, classes[threshold.BackPocket].Examples, classes[threshold.Hip].Examples), 0.01)
	return check.Judge{Weights: weights.RawMatrix().Data, Whitening: whitening}, err
}

// whiteningOf returns the matrix, row by row, that takes examples to mean 0 and
// variance 1. The first entry of each is the constant 1.
func whiteningOf(examples [][]float64, ridge float64) ([]float64, error) {
	x := stack(examples)
	n, dim := x.Dims()
	mean, whitening, err := regress(x.Slice(0, n, 0, 1), x.Slice(0, n, 1, dim), ridge)
	if err != nil {
		return nil, err
	}
	var affine mat.Dense
	mean.Scale(-1, mean)
	affine.Augment(mean, whitening)
	return affine.RawMatrix().Data, nil
}

func fitPredictor(examples []example, reference stride.Reference) (check.Predictor, error) {
	var inputs, outputs [][]float64
	for _, e := range examples {
		if !e.gyro || e.kind > threshold.Hip {
			continue
		}
		for _, s := range vec.Spaced(e.strides, 2*perExample) {
			s.Align(&reference)
			for _, side := range []stride.Stride{s, s.Mirrored()} {
				in, out := check.VariablesOf(&side)
				inputs, outputs = append(inputs, in[:]), append(outputs, out[:])
			}
		}
	}
	mean, whitening, err := regress(stack(inputs), stack(outputs), 0.03)
	if err != nil {
		return check.Predictor{}, err
	}
	return check.Predictor{Mean: mean.RawMatrix().Data, Whitening: mat.DenseCopyOf(whitening.T()).RawMatrix().Data}, nil
}

// regress fits y = B·x + noise to the rows of x and y, with a ridge on both B and
// the noise. It returns the W that whitens the noise, and W·B.
func regress(x, y mat.Matrix, ridge float64) (mean, whitening *mat.Dense, err error) {
	n, _ := x.Dims()
	moments := func(rows mat.Matrix) *mat.SymDense {
		var m mat.SymDense
		m.SymOuterK(1/float64(n), rows.T())
		for i := range m.SymmetricDim() {
			m.SetSym(i, i, m.At(i, i)+ridge)
		}
		return &m
	}
	var cross, b, noise mat.Dense
	cross.Mul(x.T(), y)
	cross.Scale(1/float64(n), &cross)
	if err := b.Solve(moments(x), &cross); err != nil {
		return nil, nil, err
	}
	noise.Mul(x, &b)
	noise.Sub(y, &noise)

	var cholesky mat.Cholesky
	var inverse mat.TriDense
	if !cholesky.Factorize(moments(&noise)) || inverse.InverseTri(cholesky.RawU()) != nil {
		return nil, nil, errors.New("the walks are too alike to learn the checks from")
	}
	mean, whitening = new(mat.Dense), mat.DenseCopyOf(inverse.T())
	mean.Mul(whitening, b.T())
	return mean, whitening, nil
}

func stack(rows [][]float64) *mat.Dense {
	return mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
}
