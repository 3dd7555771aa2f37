// Package sensorfile turns the files of one recording into samples.
//
// Four types hold one another. An export is all that the user passed. Each of its
// files is a source of rows, which package rows reads. The rows that share their
// column names are a section: a table has one, and an event log or JSON has one
// for each sensor. Each set of x, y and z columns in a section is a track.
//
// Reading goes in three steps.
//
//  1. Survey (export.go, source.go, section*.go). Each track keeps its first
//     readings as they are written.
//  2. Plan (plan*.go, rate.go, survey.go). From the tracks' names, and then from
//     those readings, the export picks the acceleration and the tracks that go with
//     it, and settles their clocks, units and sign.
//  3. Read (reader.go, track.go, timeline.go). Each track's readings are converted
//     and put in time order. A [Reader] joins them at the accelerometer's stamps,
//     and watches the samples for a frozen or clipped sensor.
package sensorfile
