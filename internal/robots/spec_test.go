package robots

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// TestSpecCases runs the expectations of google/robotstxt-spec-test, which are
// kept outside this repository.
func TestSpecCases(t *testing.T) {
	data := need.SharedFile(t, "robots/spec_cases.jsonl")
	passed := 0
	for text := range bytes.Lines(data) {
		var c struct {
			ID, UserAgent, URL, Expected string
			Body                         []byte `json:"robotstxt_base64"`
		}
		if err := json.Unmarshal(text, &c); err != nil {
			t.Fatal(err)
		}
		if got := Parse(c.Body).Check(c.UserAgent, c.URL); got.Allowed == (c.Expected == "ALLOWED") {
			passed++
		} else {
			t.Errorf("%s: %q at %q: got %+v, want %s", c.ID, c.UserAgent, c.URL, got, c.Expected)
		}
	}
	if passed != 400 {
		t.Errorf("%d cases passed, want 400", passed)
	}
}
