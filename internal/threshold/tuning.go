package threshold

// From a false accept rate to a cosine.
const (
	// streamShare is the part of the FAR that each try of a stream may spend: about one over
	// their number. A larger part gives the key sooner, but lets strangers in on a faulty phone.
	streamShare = 0.05
	// farMargin is how many times lower than asked the FAR is aimed. False accepts
	// come in clusters, and a level must hold on each phone, not just on average.
	farMargin = 5
	// risePerDecade is for vectors that come with no calibration. A tenth of the FAR
	// is taken to cost what it does for gait: this part of the way to a cosine of 1.
	risePerDecade = 0.15
)

// SimilarGaits is the cosine from which a probe may match a mix of a record's gaits. A
// mix of unlike gaits would lie near many strangers.
const SimilarGaits = 0.5

// What training adds to the scores that it measures.
const (
	// ReferenceFAR is the rate at which conditions are compared with each other.
	ReferenceFAR = 1e-3
	// OneSiteMargin is added to a position's scores, since each position was recorded
	// in one study only. Studies of pockets differ from each other by about this much.
	OneSiteMargin = 0.06
	// FoldBias is taken off the pockets' scores. They are measured with projections
	// that learned from fewer people than the model, and let strangers come nearer.
	FoldBias = 0.01
	// LearnedSpread is the least spread for a recipe that has itself learned from the
	// training sets. Networks have spreads of 0.23 to 0.28 on new sets, and 0.15 on those.
	LearnedSpread = 0.24
)

// Crowding: how near strangers come on a phone that distorts everyone's walk.
const (
	// CrowdingSpreads is how many standard deviations above their mean the nearest strangers
	// in a thousand score. It is more than a normal tail's 3.1, since some people look alike.
	CrowdingSpreads = 4.3
	// CrowdingRoom and CrowdingRoomGyro are the scores that those strangers may reach before
	// the network is taught that a raise is needed.
	CrowdingRoom     = 0.66
	CrowdingRoomGyro = 0.49
	// CrowdingMarginFast is added to what a distorted accelerometer of 50 Hz or more needs, if it
	// has no gyroscope beside it. Its spectrum shows a fault plainly, so sound phones pay little.
	CrowdingMarginFast = 0.1
	// crowdingIgnored is taken off the estimate, since an unusual gait looks like a mild fault.
	// It trades the owner's FRR on a sound phone against the FAR under such a fault.
	crowdingIgnored = 0.03
	// A spectrum's oddity is the RMS of its whitened bands. Most sound attempts stay under usualOddity.
	// Each unit beyond it adds perOddity to the raise, up to mostForOddity.
	usualOddity, perOddity, mostForOddity = 1.03, 0.3, 0.15
	// notedCrowding is the raise for crowding from which a person is told of it. Few sound pockets reach it.
	notedCrowding = 0.6
)

// A tight sensor. Each sign costs nothing up to a usual pocket's value, and then so much for
// each unit, up to a limit. Lower values trade the FRR of snug pockets against the FAR of tight ones.
const (
	// Few pockets are flatter than usualFlat.
	usualFlat, perFlat, mostForFlat = 0.95, 1.5, 0.55
	// UsualRattle is the log of the amplitude from 18 to 23 Hz over that of the middle
	// bands, in what does not repeat between strides.
	UsualRattle, perQuiet, mostForQuiet = 0.7, 0.7, 0.35
)

// How likely a refused position must be for [Condition.Refusal] to name it. A less
// likely one only raises the threshold, so that no loose pocket is turned away.
const (
	// Sure is for a few seconds of an attempt.
	Sure = 0.9
	// SureOfAWalk is for a whole enrolment, whose mean is steadier. No training pocket
	// that swings with the thigh comes near it, and most wrists pass it.
	SureOfAWalk = 0.6
	// Likely is for a monitor, which loses little by skipping a window.
	Likely = 0.5
)

// Walking and gyroscopes that fit nothing the checks know.
const (
	// halfUnknown is the distance from the pockets' mean, in units of a usual pocket's,
	// at which walking has an even chance to be of no known kind. Few pockets reach 2.5.
	halfUnknown = 3.5
	// unknownSteepness says how quickly that chance grows with the log of the distance.
	unknownSteepness = 4
	// sureUnknown is the least chance at which such walking is refused.
	sureUnknown = 0.8
	// MinGravity is the least mean acceleration, in m/s², that shows which way is up.
	MinGravity = 4
	// maxMisfit is how many times worse than usual a gyroscope may fit the accelerometer
	// and still be enrolled. A phone that twists in the pocket makes a sound one fit about
	// three times worse, and a bad fit raises the threshold in any case.
	maxMisfit = 5
	// Every gyroscope is shifted in time to where it fits best. That is called a fault
	// only past these, in seconds: a person's own gait moves the best fit a little, and
	// a phone that rocks in the pocket turns ahead of the thigh.
	leastLag, leastLead = 0.03, 0.055
	// longLag is the lag, in seconds, at which an unrepaired gyroscope costs as much
	// as the worst position.
	longLag = 0.1
)
