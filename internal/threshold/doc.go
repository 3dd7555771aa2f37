// Package threshold decides how near a walk must come to a template.
//
// A threshold is a cosine, and is found in three steps:
//
//  1. [Share] divides the level's false accept rate among the chances that a
//     stranger gets: the gaits of a record, and the tries of a stream.
//  2. A model's [Calibration] turns that rate into the cosine that strangers reach
//     with a sound phone in a front pocket.
//  3. The walk's [Condition] raises it. A thief uses the owner's phone, so a filter
//     or an odd position changes both of their walks in the same way, and makes
//     them look alike. The model's [Policy] says what each [Kind] of condition
//     costs, and which are refused. [CrowdingRaise] covers the faults of no named kind,
//     and tight.go a sensor that is tight on the thigh.
//
// Raises are added to the inverse tanh of the cosine, which keeps it below 1.
// Every constant that was tuned is in tuning.go.
package threshold
