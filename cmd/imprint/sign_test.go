package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// newKey makes a key of a type, and beside it a file NAME.signers that trusts it.
func (f fixture) newKey(t *testing.T, name, kind string) {
	need.Program(t, "ssh-keygen")
	f.outside("ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "", "-f", name)
	f.write(name+".signers", name+"@example.org "+f.read(name+".pub"))
}

func (f fixture) opensshAccepts(name string) bool {
	command := exec.Command("ssh-keygen", "-Y", "verify", "-f", name+".signers", "-I", name+"@example.org", "-n", "imprint-release", "-s", "public/downloads/r/LOG.sig")
	command.Dir, command.Stdin = f.dir, strings.NewReader(f.read("public/downloads/r/LOG"))
	return command.Run() == nil
}

func TestOpenSSHAndImprintAcceptTheSameSigner(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.newKey(t, "other", "ed25519")
	for _, kind := range []string{"ed25519", "ecdsa", "rsa"} {
		f.newKey(t, kind, kind)
		f.holds(f.ok("sign", "r", "--key", kind), "Signed releases/r/LOG with the key SHA256:")
		f.ok("build")
		if !f.opensshAccepts(kind) || f.opensshAccepts("other") {
			t.Errorf("ssh-keygen does not tell the signer of %s", kind)
		}
		f.holds(f.ok("verify", "--signers", kind+".signers"), "r: signed by "+kind+"@example.org")
		f.holds(f.exits(1, "verify", "--signers", "other.signers"), "which is not in other.signers")
	}
}

func TestASignatureFollowsItsLog(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.newKey(t, "press", "ed25519")
	f.holds(f.exits(1, "sign", "r", "--key", "press"), "has no release to sign")
	f.holds(f.exits(1, "verify", "--signers", "press.signers"), "nothing is signed")
	rewritten := f.copy(t)
	f.ok("freeze", "r")
	f.holds(f.exits(1, "verify", "--signers", "press.signers"), "this log has no signature")
	f.ok("sign", "r", "--key", "press")
	signed := f.read(sampleLog + ".sig")
	f.holds(f.exits(1, "sign", "r", "--key", "absent"), "ssh-keygen could not sign", "nothing was signed")
	f.holds(f.read(sampleLog+".sig"), signed)

	// Another release under the same number, whose hashes are all in order.
	rewritten.edit(sampleRows, "8,wood,no", "8,wood,yes")
	rewritten.ok("freeze", "r")
	rewritten.ok("build")
	rewritten.write(sampleLog+".sig", signed)
	rewritten.write("public/downloads/r/LOG.sig", signed)
	for _, args := range [][]string{{"verify", "--signers", "press.signers"}, {"verify"}, {"build"}, {"sign", "r", "--key", f.path("press")}} {
		rewritten.holds(rewritten.exits(1, args...), "releases/r/LOG.sig: this is no signature of the log")
	}
	if rewritten.opensshAccepts("press") {
		t.Error("ssh-keygen accepts a changed log")
	}

	f.revise()
	f.ok("freeze", "r")
	f.ok("verify")
	f.holds(f.ok("build"), "[signature-behind]")
	f.holds(f.exits(1, "verify", "--signers", "press.signers"), "releases/r/LOG:2: press@example.org signed only the lines above this one")
	f.ok("sign", "r", "--key", "press")
	f.ok("check")
	f.ok("verify", "--signers", "press.signers")

	f.remove(sampleLog + ".sig")
	f.outside("ssh-keygen", "-Y", "sign", "-n", "git", "-f", "press", sampleLog)
	f.holds(f.exits(1, "verify", "--signers", "press.signers"), "this is no signature of the log")
	f.remove(sampleLog + ".sig")
	f.write("releases/r/v1.0/en/index.html", "changed")
	f.holds(f.exits(1, "sign", "r", "--key", "press"), "this frozen file has changed", "nothing was signed")
}

func TestSignersAreReadAsOpenSSHReadsThem(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.newKey(t, "press", "ed25519")
	f.ok("sign", "r", "--key", "press")
	f.ok("build")
	key := strings.TrimSpace(f.read("press.pub"))
	for start, accepted := range map[string]bool{
		"# A comment.\r\n\r\npress@example.org\t": true, `"a@b,press@example.org" `: true,
		`press@example.org namespaces="git,imprint-*" `: true, `press@example.org namespaces="git" `: false, `press@example.org namespaces="*,!imprint-release" `: false,
		`press@example.org valid-after="20200101",valid-before="29990101Z" `: true, `press@example.org valid-before="202001011200" `: false,
		`press@example.org valid-after="29990101" `: false, "press@example.org cert-authority ": false, "press@example.org unheard-of ": false, "": false,
	} {
		f.write("press.signers", start+key+" a comment\r\n")
		f.exits(map[bool]int{true: 0, false: 1}[accepted], "verify", "--signers", "press.signers")
		if f.opensshAccepts("press") != accepted {
			t.Errorf("ssh-keygen judges %q otherwise", start)
		}
	}
}
