package eval

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gaitkey/gaitkey/imu"
	"github.com/gaitkey/gaitkey/internal/table"
)

const (
	indexName  = "index.csv"
	whatASetIs = "a set is a folder with an index.csv, or with a sub-folder of recordings for each person"
)

// LoadSet reads the people in a folder.
//
// If the folder has an index.csv, that lists the recordings. Its columns are file
// (relative to the folder) and subject, and optionally use (train or test) and part
// (enroll or probe). A repeated row counts once. Without an index, each sub-folder
// holds one person's recordings, and each file is a person with one recording.
// Hidden files and read-me files are passed over.
//
// Where no use is given, every third person is a test person. Where no part is
// given, a person's recordings with "enrol" in their name enrol, and the rest are
// probes. If that does not part them, the first half enrol, rounded up, and a single
// recording is cut in the middle. Both rules go by the order of the index, or else
// of the names. [Set.Split] says what they gave.
func LoadSet(dir string) (Set, error) {
	if filepath.Base(dir) == indexName {
		dir = filepath.Dir(dir)
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return Set{}, err
	}
	set := Set{Name: filepath.Base(absolute)}
	index, err := os.ReadFile(filepath.Join(dir, indexName))
	switch {
	case err == nil:
		err = set.readIndex(dir, index)
	case errors.Is(err, fs.ErrPermission):
	case setsBelow(dir) != nil:
		err = fmt.Errorf("%s is a folder of sets; name one of them, such as %s", dir, setsBelow(dir)[0])
	default:
		err = set.readFolder(dir)
	}
	if err != nil {
		return Set{}, err
	}
	set.applyRules()
	return set, nil
}

// LoadSets is [LoadSet] for several folders. One that has no index.csv, but has
// sub-folders with one, stands for those.
func LoadSets(dirs ...string) (sets []Set, err error) {
	for _, dir := range dirs {
		found := setsBelow(dir)
		if found == nil {
			found = []string{dir}
		}
		for _, dir := range found {
			set, err := LoadSet(dir)
			if err != nil {
				return nil, err
			}
			sets = append(sets, set)
		}
	}
	return sets, nil
}

// setsBelow returns the sub-folders with an index, unless dir has one itself.
func setsBelow(dir string) (dirs []string) {
	if _, err := os.Stat(filepath.Join(dir, indexName)); err == nil {
		return nil
	}
	indexes, _ := fs.Glob(os.DirFS(dir), "*/"+indexName) // only a malformed pattern is an error
	for _, index := range indexes {
		dirs = append(dirs, filepath.Join(dir, filepath.Dir(index)))
	}
	return dirs
}

// readIndex adds the people that the index of dir lists.
func (s *Set) readIndex(dir string, index []byte) error {
	path := filepath.Join(dir, indexName)
	columns, rows, err := table.ReadColumns(bytes.NewReader(index), []string{"file", "subject"}, "use", "part")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.PeopleByRule, s.WalksByRule = !slices.Contains(columns, "use"), !slices.Contains(columns, "part")

	people, files := map[string]int{}, map[string]table.Row{}
	for _, row := range rows {
		cell := func(name string) string { return table.At(row.Cells, slices.Index(columns, name)) }
		file, id := filepath.Join(dir, strings.ReplaceAll(cell("file"), `\`, "/")), cell("subject")
		use, part := strings.ToLower(cmp.Or(cell("use"), "test")), strings.ToLower(cell("part"))
		i, known := people[id]
		if !known {
			i, people[id] = len(s.People), len(s.People)
			s.People = append(s.People, Person{ID: id, Train: use == "train"})
		}
		var problem string
		switch {
		case slices.Contains(row.Cells, ""):
			problem = fmt.Sprintf("the column %s needs a value", columns[slices.Index(row.Cells, "")])
		case use != "train" && use != "test":
			problem = fmt.Sprintf("use is %q, and must be train or test", cell("use"))
		case s.People[i].Train != (use == "train"):
			problem = fmt.Sprintf("subject %q is both train and test; choose one", id)
		case slices.Equal(files[file].Cells, row.Cells):
			continue
		case files[file].Cells != nil:
			problem = fmt.Sprintf("the file is already on line %d, with other labels; list it once", files[file].Line)
		}
		if problem != "" {
			return fmt.Errorf("%s, line %d: %s", path, row.Line, problem)
		}
		files[file] = row
		s.People[i].Walks = append(s.People[i].Walks, fileWalk(file, part))
	}
	return nil
}

func fileWalk(path, part string) Walk {
	if part == "enrol" {
		part = PartEnroll
	}
	return Walk{Name: path, Part: part, Load: func() (imu.Recording, error) { return imu.Open(path) }}
}
