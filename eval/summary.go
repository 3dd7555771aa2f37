package eval

// Summary is a result's counts, and its rates as fractions. A rate of no
// attempts is 0, with an interval from 0 to 1.
type Summary struct {
	Set            string `json:"set"`
	Gyro           bool   `json:"gyro"`
	Subjects       int    `json:"subjects"`
	FailedToEnroll int    `json:"failed_to_enroll"`

	Genuine      int `json:"genuine"`
	Impostor     int `json:"impostor"`
	FalseRejects int `json:"false_rejects"`
	FalseAccepts int `json:"false_accepts"`

	FRR        float64 `json:"frr"`
	FRRLower95 float64 `json:"frr_lower95"`
	FRRUpper95 float64 `json:"frr_upper95"`
	FAR        float64 `json:"far"`
	FARLower95 float64 `json:"far_lower95"`
	FARUpper95 float64 `json:"far_upper95"`
	EER        float64 `json:"eer"`
	EERLower95 float64 `json:"eer_lower95"`
	EERUpper95 float64 `json:"eer_upper95"`

	// Pairs counts ordered pairs of different people, and PairsOpened those with a false accept.
	Pairs       int `json:"pairs"`
	PairsOpened int `json:"pairs_opened"`
	// WorstPair has the highest share of false accepts. It is nil if there is none.
	WorstPair *WorstPair `json:"worst_pair"`

	// Life is nil unless the records learned. The false rejects above are then fallbacks.
	Life *LifeSummary `json:"life,omitempty"`
}

// LifeSummary is what the life protocol adds to a [Summary].
type LifeSummary struct {
	// The last third is that of each person's attempts.
	LastThirdGenuine   int     `json:"last_third_genuine"`
	LastThirdFallbacks int     `json:"last_third_fallbacks"`
	LastThirdFRR       float64 `json:"last_third_frr"`
	// Gaits is the mean number in a final record.
	Gaits float64 `json:"gaits"`
}

// WorstPair is a stranger and an owner whose record they opened.
type WorstPair struct {
	Owner    string `json:"owner"`
	Walker   string `json:"walker"`
	Attempts int    `json:"attempts"`
	Opened   int    `json:"opened"`
}

// Tally returns the pair's false accepts.
func (p WorstPair) Tally() Tally { return Tally{p.Opened, p.Attempts} }

// Summary counts the trials and computes the intervals.
func (r *Result) Summary() Summary {
	own, foreign := r.Genuine(), r.Impostor()
	rejects, accepts, open := own.Tally(), foreign.Tally(), r.OpenPairs()
	s := Summary{
		Set: r.Set, Gyro: r.Gyro, Subjects: len(r.People),
		Genuine: rejects.Attempts, FalseRejects: rejects.Errors, FRR: rejects.Rate(),
		Impostor: accepts.Attempts, FalseAccepts: accepts.Errors, FAR: accepts.Rate(),
		Pairs: len(foreign.Pairs()), PairsOpened: len(open),
	}
	gaits := 0
	for _, p := range r.People {
		gaits += p.Gaits
		if p.Refused != nil {
			s.FailedToEnroll++
		}
	}
	if len(open) > 0 {
		s.WorstPair = &open[0]
	}
	if s.Genuine > 0 && s.Impostor > 0 {
		s.EER = EER(r.Scores())
	}
	if r.Life {
		last := r.Stages(3)[2].Tally()
		s.Life = &LifeSummary{last.Attempts, last.Errors, last.Rate(), float64(gaits) / float64(max(1, s.Subjects-s.FailedToEnroll))}
	}
	s.resample(r.Trials)
	return s
}

// Summaries returns one for each result and, if there are several, one more for their [Pool].
func Summaries(results ...*Result) (all []Summary) {
	for _, r := range results {
		all = append(all, r.Summary())
	}
	if len(results) > 1 {
		all = append(all, Pool(results...).Summary())
	}
	return all
}
