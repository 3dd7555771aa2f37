package imu

import (
	"bufio"
	"io"
	"iter"
	"strconv"
)

// WriteCSV writes samples as a table that [Open] reads: t in seconds, ax,ay,az
// in m/s², and where recorded gx,gy,gz in rad/s and qw,qx,qy,qz. It holds no
// sample in memory, and stops at the first error. Readings keep every digit, so
// round them first for a smaller file.
func WriteCSV(w io.Writer, sensors Sensors, samples iter.Seq2[Sample, error]) error {
	header := "t,ax,ay,az"
	if sensors.Gyro {
		header += ",gx,gy,gz"
	}
	if sensors.Orientation {
		header += ",qw,qx,qy,qz"
	}
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(header + "\n") // a later Write or Flush returns its error
	for s, err := range samples {
		if err != nil {
			return err
		}
		line := strconv.AppendFloat(out.AvailableBuffer(), float64(s.T)/1e9, 'f', -1, 64)
		line = appendCells(line, s.Acc[:]...)
		if sensors.Gyro {
			line = appendCells(line, s.Gyro[:]...)
		}
		if q := s.Orientation; sensors.Orientation {
			line = appendCells(line, q.Real, q.Imag, q.Jmag, q.Kmag)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteCSV writes the recording as the function [WriteCSV] does.
func (r Recording) WriteCSV(w io.Writer) error { return WriteCSV(w, r.Sensors, r.All()) }

func appendCells(line []byte, values ...float64) []byte {
	for _, x := range values {
		line = strconv.AppendFloat(append(line, ','), x, 'g', -1, 64)
	}
	return line
}
