package identify

import (
	"slices"

	"github.com/gaitkey/gaitkey"
	"github.com/gaitkey/gaitkey/eval"
	"github.com/gaitkey/gaitkey/imu"
)

// Folder returns the people in a folder, laid out as for [eval.LoadSet]: a sub-folder
// of recordings for each person, a file for each, or an index.csv. All of a person's
// recordings are learned from, unless the index has a part column. Then only the enroll ones are.
//
// If open is nil, recordings are read as by [gaitkey.Files], in constant memory.
// Otherwise it loads each of them now, as [imu.Open] does.
func Folder(dir string, open func(path string) (imu.Recording, error)) ([]Person, error) {
	set, err := eval.LoadSet(dir)
	if err != nil {
		return nil, err
	}
	people := make([]Person, len(set.People))
	for i, p := range set.People {
		people[i].Name = p.ID
		if !set.WalksByRule {
			p.Walks = p.Part(eval.PartEnroll)
		}
		// A set lists a person's only recording twice, as its two halves.
		for _, file := range slices.CompactFunc(p.Walks, func(a, b eval.Walk) bool { return a.Name == b.Name }) {
			walk := gaitkey.Files(file.Name)
			if open != nil {
				r, err := open(file.Name)
				if err != nil {
					return nil, err
				}
				walk = gaitkey.Recordings(r)
			}
			people[i].Walks, people[i].Paths = append(people[i].Walks, walk...), append(people[i].Paths, file.Name)
		}
	}
	return people, nil
}
