package translate

import (
	"strings"
	"testing"
)

func TestMembersThatHoldWords(t *testing.T) {
	for keys, want := range map[string]string{"male|18-24|GPTBot|女": "male|女", "YES|NO|3": "YES|NO", "TRUE|FALSE": "TRUE|FALSE", "USA|NO|OWID_WRL": ""} {
		if got := strings.Join(withWords(strings.Split(keys, "|")), "|"); got != want {
			t.Errorf("of %s: got %s, want %s", keys, got, want)
		}
	}
}
