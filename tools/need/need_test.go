package need

import "testing"

// outcome records how a test would have ended.
type outcome struct {
	testing.TB
	ended string
}

func (o *outcome) Fatalf(string, ...any) { o.ended = "failed" }

func (o *outcome) Skip(...any) {
	if o.ended == "" {
		o.ended = "skipped"
	}
}

func TestWhatIsMissingFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		program, file := &outcome{TB: t}, &outcome{TB: t}
		Program(program, "no-such-program")
		SharedPath(file, "no-such-file")
		if program.ended != want || file.ended != want {
			t.Errorf("with CI=%q, a missing program %s and a missing file %s; want both %s", ci, program.ended, file.ended, want)
		}
	}
}
