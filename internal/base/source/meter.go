package source

import "io"

// This file copies long or many inputs, with progress and until interrupted.

// A Meter reports how much of a long input has been read.
type Meter struct {
	Total  int64
	Report func(done, total int64) // may be nil
	done   int64
}

// Watch returns a reader that adds what is read from r to the meter.
func (m *Meter) Watch(r io.Reader) io.Reader { return io.TeeReader(r, m) }

func (m *Meter) Write(data []byte) (int, error) {
	m.done += int64(len(data))
	if m.Report != nil {
		m.Report(m.done, m.Total)
	}
	return len(data), nil
}
