package eval

import (
	"fmt"
	"slices"

	"github.com/gaitkey/gaitkey/extract"
	"github.com/gaitkey/gaitkey/imu"
)

// The parts that the protocol takes. [LoadSet] also reads sets with others, such as activities.
const (
	PartEnroll = "enroll"
	PartProbe  = "probe"
)

// Walk is a recording that loads on demand.
type Walk struct {
	Name string
	// Part is [PartEnroll], [PartProbe], or another label in lower case.
	Part string
	Load func() (imu.Recording, error)
}

// WalkOf returns the Walk of a recording in memory.
func WalkOf(part string, r imu.Recording) Walk {
	return Walk{Part: part, Load: func() (imu.Recording, error) { return r, nil }}
}

// Person is one walker's recordings.
type Person struct {
	ID string
	// Train marks a person that models learn from, whom [Run] leaves out.
	Train bool
	Walks []Walk
}

// Part returns the person's walks of one part, in order.
func (p Person) Part(part string) []Walk {
	return slices.DeleteFunc(slices.Clone(p.Walks), func(w Walk) bool { return w.Part != part })
}

// Read loads the person's walks one at a time, and returns what convert makes of
// each. A part other than [PartEnroll] and [PartProbe] is an error.
func Read[T any](p Person, convert func(Walk, imu.Recording) (T, error)) (enroll, probe []T, err error) {
	parts := map[string][]T{}
	for _, w := range p.Walks {
		if w.Part != PartEnroll && w.Part != PartProbe {
			return nil, nil, fmt.Errorf("the part of %s, a walk of %q, is %q, and must be enroll or probe", w.Name, p.ID, w.Part)
		}
		r, err := w.Load()
		if err != nil {
			return nil, nil, err
		}
		converted, err := convert(w, r)
		if err != nil {
			return nil, nil, err
		}
		parts[w.Part] = append(parts[w.Part], converted)
	}
	return parts[PartEnroll], parts[PartProbe], nil
}

// Set is the people of one study.
type Set struct {
	Name   string
	People []Person
	// PeopleByRule and WalksByRule report that the folder did not say who is a test
	// person, or which walks enrol, so that [LoadSet] chose.
	PeopleByRule, WalksByRule bool
}

// Test returns the people that no model has learned from.
func (s Set) Test() []Person {
	return slices.DeleteFunc(slices.Clone(s.People), func(p Person) bool { return p.Train })
}

// Everyone returns the set with all its people as test people, for measuring a
// model that has learned from none of them.
func (s Set) Everyone() Set {
	s.People, s.PeopleByRule = slices.Clone(s.People), false
	for i := range s.People {
		s.People[i].Train = false
	}
	return s
}

// Training returns the people whose use is train, for [extract.Train]. The set is their site.
func (s Set) Training() (people []extract.Person) {
	for _, p := range s.People {
		if !p.Train {
			continue
		}
		person := extract.Person{Site: s.Name}
		for _, w := range p.Walks {
			person.Walks = append(person.Walks, w.Load)
		}
		people = append(people, person)
	}
	return people
}
