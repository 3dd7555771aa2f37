package sensorfile

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"

	"github.com/gaitkey/gaitkey/imu/internal/header"
	"github.com/gaitkey/gaitkey/imu/internal/series"
)

// chooseAcceleration finds acceleration with gravity: measured whole, or else
// as the sum of its parts, or else uncalibrated.
func (e *export) chooseAcceleration() error {
	e.relabelGravity()
	candidates, fault := usable(e.tracks, header.Total, header.Acc, header.Unnamed, header.Linear, header.Free)
	var whole, partial []*track
	for _, t := range candidates {
		if t.Quantity != header.Linear && t.Quantity != header.Free && t.gravityUnit().Known() {
			whole = append(whole, t)
		} else {
			partial = append(partial, t)
		}
	}
	if len(whole) == 0 || whole[0].Uncalibrated {
		for _, t := range partial {
			fault = cmp.Or(fault, e.addGravityTo(t, len(whole) == 0))
			if e.acc != nil {
				return e.checkOneRecording(partial, t)
			}
		}
	}
	switch {
	case len(whole) > 0:
		e.acc = whole[0]
		e.settleAccUnit(e.acc)
		return e.checkOneRecording(whole, e.acc)
	case fault != nil && (len(partial) == 0 || !errors.Is(fault, errNoRows)):
		return fault
	}
	return e.explainNoGravity(partial)
}

// relabelGravity finds gravity sensors under other names: gx, or a file name in
// another language.
func (e *export) relabelGravity() {
	for _, t := range e.tracks {
		if (t.Quantity == header.Acc || t.Quantity == header.Unnamed) && t.Stem != "a" || t.Quantity == header.Gyro && !t.Unit.Known() && t.Stem == "g" {
			if t.isPureGravity() {
				t.Quantity = header.Gravity
			}
		}
	}
}

func (e *export) settleAccUnit(t *track) {
	if !t.Unit.Known() {
		t.Unit = t.gravityUnit()
		e.assumed.add("acceleration is in %s, going by the size of gravity in it (Options.AccUnit overrules)", t.Unit.Symbol)
	}
}

// addGravityTo takes a track as the acceleration if another can restore its
// gravity. Otherwise it returns the fault, if any, of one that could have.
//
// Nothing in the readings shows which way an orientation turns, so it serves only
// for Xsens and, as a last resort, for Sensor Logger.
func (e *export) addGravityTo(t *track, lastResort bool) error {
	steadies, _ := t.steadyLengths()
	// Acceleration that failed the test for gravity, yet has a large steady part, is not linear.
	isLinear := func(u header.Unit) bool { return u.Known() && median(steadies)*cmp.Or(t.Unit, u).SI < series.Gravity/2 }
	gravities, fault := e.beside(t, header.Gravity)
	for _, g := range gravities {
		if t.Quantity != header.Free && isLinear(g.gravityUnit()) {
			e.settleAccUnit(g)
			e.acc, e.gravity, t.Unit = t, g, cmp.Or(t.Unit, g.Unit)
			return nil
		}
	}
	if t.Quantity == header.Free || lastResort && t.section.App == header.SensorLogger && isLinear(t.Unit) {
		orientations, orientationFault := e.beside(t, header.Quaternion, header.Euler)
		if len(orientations) > 0 {
			e.acc, e.orientation, e.restoresGravity = t, orientations[0], true
		}
		fault = cmp.Or(fault, orientationFault)
	}
	return fault
}

// checkOneRecording refuses an export in which another accelerometer is as good a choice.
func (e *export) checkOneRecording(candidates []*track, chosen *track) error {
	for _, t := range candidates {
		sameKind := t.Quantity == chosen.Quantity && t.Uncalibrated == chosen.Uncalibrated
		switch {
		case t == chosen:
		case t.section.source == chosen.section.source && sameKind:
			return refuse(e.name, "it has two accelerometers, %s and %s; keep one to a file, or name the one to use with Options.Columns", chosen.place(), t.place())
		case t.section.source != chosen.section.source && (sameKind || t.section.App != chosen.section.App || path.Dir(t.section.name()) != path.Dir(chosen.section.name())):
			return refuse(e.name, "it holds several recordings, such as %s and %s; pass each as a path of its own", chosen.section.name(), t.section.name())
		}
	}
	return nil
}

func (e *export) explainNoGravity(partial []*track) error {
	if len(partial) == 0 {
		cure := "record the accelerometer, and pass the whole folder or zip if the app makes one"
		return refuse(e.name, "no column or row names an accelerometer, only other sensors such as gravity or the gyroscope; %s", cure)
	}
	t := partial[0]
	steadies, whole := t.steadyLengths()
	steady := median(steadies)
	switch {
	case t.Quantity == header.Linear || t.Quantity == header.Free:
	case steady > 50 && steady < whole/2: // large readings with a small mean: milli-g or counts, without gravity
	case !t.Unit.Known() && steady > 50: // more than gravity is in any unit but mg
		return refuse(t.section.name(), "the acceleration is in raw counts, whose scale the file does not give; export in m/s² or g, or state "+
			"the scale from the sensor's data sheet with Options.CountsPerG, and the gyroscope's with Options.CountsPerDPS")
	case steady*cmp.Or(t.Unit, header.MetersPerSecond2).SI > 1.45*series.Gravity || !t.Unit.Known() && steady > 4:
		return refuse(t.section.name(), "the acceleration's unit is ambiguous: its steady part is out of range for gravity in %s; "+
			"export in m/s² or g, one sensor to a set of columns, or state the unit with Options.AccUnit", cmp.Or(t.Unit.Symbol, "m/s², g or mg"))
	case t.Unit == header.MetersPerSecond2 && steady > 0.85 && steady < 1.15 && whole < 1.5:
		return refuse(t.section.name(), "the acceleration's unit is ambiguous: it is either in g, though marked m/s², or has had gravity removed; "+
			"set Options.AccUnit to g, or %s", t.section.App.WithGravity)
	}
	return refuse(t.section.name(), "gravity has been removed from the acceleration, and nothing here restores it; %s", t.section.App.WithGravity)
}

// Core Motion's names, however they are spelled. Other systems borrow some of
// them, but give m/s².
var (
	userAcceleration = regexp.MustCompile(`useracc(el|eleration)?$`)
	coreMotionColumn = regexp.MustCompile(`useracc(el|eleration)?($|[^e])|rotationrate[xyz]|attitude`)
)

// sign settles the accelerometer's sign.
func (e *export) sign() header.Sign {
	s := e.acc.section
	if known := cmp.Or(e.Sign, e.stated, s.App.Sign); known != 0 {
		return known
	}
	inG := func(t *track) bool { return t.Uncalibrated && t.Quantity == header.Acc && t.gravityUnit() == header.G }
	isCoreMotion := func(name string) bool { return coreMotionColumn.MatchString(header.Squash(name)) }
	switch {
	case s.App == header.SensorLogger && e.acc.Quantity == header.Total:
		return header.Android // only Android writes TotalAcceleration
	case s.App == header.SensorLogger && (e.acc.Unit == header.G || slices.ContainsFunc(e.tracks, inG)),
		s.App == header.PhysicsToolbox && !s.HasColumn("tgf") && (s.HasColumn("gftotal") || e.acc.stamps.Dated):
		e.assumed.add("the sign is Apple's, because the app writes this layout on iOS (Options.Platform overrules)")
		return header.Apple
	case userAcceleration.MatchString(e.acc.Name), e.acc.Unit == header.G && slices.ContainsFunc(s.Names, isCoreMotion):
		e.acc.device = "Core Motion"
		e.assumed.add("the sign is Apple's, because the columns are Core Motion's (Options.Platform overrules)")
		return header.Apple
	}
	e.assumed.add("the sign is Android's: +1 g along the axis that points up (Options.Platform overrules)")
	return header.Android
}
