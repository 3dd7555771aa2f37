package extract

import (
	"encoding/json"

	"github.com/gaitkey/gaitkey/extract/internal/training"
)

// Site is people who share a kind of phone and place, and the model that scores them.
type Site struct {
	People   []Person
	Model    *Model
	Share    int
	Strapped bool
}

// FitCrowding returns the file of the networks that estimate crowding.
func FitCrowding(acc, gyro []Site) ([]byte, error) {
	var all [2][]training.Site
	for i, sites := range [][]Site{acc, gyro} {
		for _, s := range sites {
			all[i] = append(all[i], training.Site{People: s.People, Model: &s.Model.learned, Share: s.Share, Strapped: s.Strapped})
		}
	}
	crowding, err := training.FitCrowding(Default().learned.Checks.Reference, all)
	if err != nil {
		return nil, err
	}
	file, err := json.MarshalIndent(crowding, "", "\t")
	return append(file, '\n'), err
}
