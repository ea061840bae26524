package signature

import (
	"crypto/ed25519"
	"strings"
	"testing"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

func TestLinesAfter(t *testing.T) {
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	for _, algorithm := range sshsig.SupportedHashAlgorithms() {
		for _, purpose := range []string{namespace, "git"} {
			signed, err := sshsig.Sign(strings.NewReader("a\nb\n"), key, algorithm, purpose)
			if err != nil {
				t.Fatal(err)
			}
			for text, want := range map[string]int{"a\nb\n": 0, "a\nb\nc\nd\n": 2, "a\nb\nc": 1, "a\n": -1, "x\na\nb\n": -1, "a\nb": -1, "": -1} {
				after, ok := Signature{signed}.LinesAfter([]byte(text))
				if ok != (want >= 0 && purpose == namespace) || ok && after != want {
					t.Errorf("%q, for %s by %s: %d, %t", text, purpose, algorithm, after, ok)
				}
			}
		}
	}
}
