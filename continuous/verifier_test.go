package continuous_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/continuous"
	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/sim"
)

func (p phone) direction(t *testing.T) continuous.Direction {
	t.Helper()
	templates, err := continuous.EnrollTemplates(p.key, []imu.Recording{enrolment()})
	require.NoError(t, err)
	return continuous.Direction{Templates: templates}
}

func TestEveryVerifier(t *testing.T) {
	p := ownersPhone(t)
	direction := p.direction(t)
	for name, v := range map[string]continuous.Verifier{
		"stride":     continuous.Stride{},
		"direction":  direction,
		"one cycle":  continuous.Direction{Templates: direction.Templates, Cycles: 1},
		"six cycles": continuous.Direction{Templates: direction.Templates, Cycles: 6},
		"fused":      continuous.Fused{continuous.Stride{}, direction},
	} {
		changes := push(t, p.monitor(t, continuous.Options{Verifier: v, Hold: 40 * time.Second}),
			join(walk(owner, 100), carry(owner, 10, sim.Hand), walk(thief, 30)))
		if assert.Equal(t, why{"unlocked", "mismatch"}, causes(changes), name) {
			assert.InDelta(t, 120, changes[1].T.Seconds(), 10, name)
		}
	}
}

func TestTemplatesOpenOnlyWholeAndUnderTheirKey(t *testing.T) {
	p, start := ownersPhone(t), walk(owner, 15)
	good := p.direction(t).Templates
	bad := [][]byte{nil, good[:20], good[:len(good)-1], ownersPhone(t).direction(t).Templates}
	for _, i := range []int{0, 4, 5, 37, len(good) - 1} {
		bad = append(bad, slices.Clone(good))
		bad[len(bad)-1][i] ^= 2
	}
	for _, templates := range bad {
		m := p.monitor(t, continuous.Options{Verifier: continuous.Direction{Templates: templates}})
		changes, err := m.Push(start...)
		assert.ErrorIs(t, err, continuous.ErrBadFile)
		assert.Empty(t, changes)
	}

	_, err := continuous.EnrollTemplates(p.key, []imu.Recording{{Samples: walk(owner, 6)}})
	assert.ErrorIs(t, err, gaitkey.ErrNotEnoughWalking)
	_, err = continuous.EnrollTemplates(gaitkey.Key{}, []imu.Recording{enrolment()})
	assert.ErrorContains(t, err, "wiped")
	_, err = continuous.EnrollTemplates(p.key, []gaitkey.Source{nil})
	assert.ErrorIs(t, err, gaitkey.ErrBadRecording)
	_, err = continuous.EnrollTemplates(p.key, []gaitkey.Source{new(openedBySensors)})
	assert.NoError(t, err)
}

// openedBySensors is a source that has no samples until it is asked for its sensors.
type openedBySensors struct{ imu.Recording }

func (s *openedBySensors) Sensors() imu.Sensors {
	s.Recording = enrolment()
	return s.Recording.Sensors
}

// scripted is a verifier that does as it is told with every sample.
type scripted struct {
	verdict continuous.Verdict
	err     error
	emit    func(continuous.Verdict)
	handle  *gaitkey.Handle
	closed  bool
}

func (s *scripted) Start(h *gaitkey.Handle, _ imu.Sensors, emit func(continuous.Verdict)) (continuous.Check, error) {
	s.handle, s.emit = h, emit
	return s, nil
}

func (s *scripted) Push(sample imu.Sample) error {
	s.verdict.End = sample.T
	s.emit(s.verdict)
	return s.err
}

func (s *scripted) Close() { s.closed = true }

func TestAUsersOwnVerifier(t *testing.T) {
	p, samples := ownersPhone(t), join(walk(owner, 15), stand(60))
	for _, c := range []struct {
		scripted
		want why
	}{
		{scripted{verdict: continuous.Verdict{Evidence: 1, Proof: true}}, why{"unlocked"}},
		{scripted{verdict: continuous.Verdict{Evidence: 1}}, why{"unlocked", "expired"}},
		{scripted{verdict: continuous.Verdict{Evidence: -1e-6, Proof: true}}, why{"unlocked", "expired"}},
		{scripted{verdict: continuous.Verdict{Evidence: -0.01}}, why{"unlocked", "mismatch"}},
		{scripted{err: errors.New("broken")}, why{"unlocked", "failed"}},
	} {
		changes, err := p.monitor(t, continuous.Options{Verifier: &c.scripted, Hold: 50 * time.Second}).Push(samples...)
		assert.ErrorIs(t, err, c.err)
		assert.Equal(t, c.want, causes(changes))
		assert.Equal(t, len(c.want) > 1, c.closed)
	}
}

func TestAVerifierCannotRewriteAKeepersRecord(t *testing.T) {
	p, verifier := ownersPhone(t), new(scripted)
	keeper := gaitkey.NewKeeper(p.secret, new(gaitkey.Memory))
	require.NoError(t, keeper.Adopt(gaitkey.Stored{Record: p.record}))
	m, err := continuous.Watch(keeper, p.sensors, continuous.Options{Verifier: verifier})
	require.NoError(t, err)
	defer m.Close()
	require.Equal(t, why{"unlocked"}, causes(push(t, m, walk(owner, 15))))
	assert.True(t, verifier.handle.Key().Equal(p.key))
	_, err = verifier.handle.ChangePIN(t.Context(), gaitkey.NewPIN("2468"))
	assert.ErrorContains(t, err, "a Handle cannot save it")
}
