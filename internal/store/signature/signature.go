// Package signature signs a text with an SSH key, and verifies that. Signing runs the
// user's ssh-keygen, which knows passphrases, agents and hardware keys. Verifying needs no program.
package signature

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// Namespace keeps a signature that was made for another purpose from passing for a release's.
const Namespace = "imprint-release"

// Sign returns the signature of a text, as a file holds it. What ssh-keygen has to say goes to stderr.
func Sign(ctx context.Context, text []byte, key string, stderr io.Writer) ([]byte, error) {
	command := exec.CommandContext(ctx, "ssh-keygen", "-q", "-Y", "sign", "-n", Namespace, "-f", key)
	command.Stdin, command.Stderr = bytes.NewReader(text), stderr
	armored, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("ssh-keygen is not on the path; install OpenSSH 8.2 or later")
	} else if err != nil {
		return nil, fmt.Errorf("ssh-keygen could not sign (%v); name a private key with --key, or a public one that your agent holds", err)
	}
	return bytes.ReplaceAll(armored, []byte("\r\n"), []byte("\n")), nil // it could not read its own CRLF
}

// A Signature is one that has been read, and not yet verified.
type Signature struct{ parsed *sshsig.Signature }

// Parse reads a signature's file.
func Parse(armored []byte) (Signature, error) {
	parsed, err := sshsig.Unarmor(armored)
	if err != nil {
		return Signature{}, fmt.Errorf("this is not an SSH signature (%v)", err)
	}
	return Signature{parsed}, nil
}

// Covers reports whether this is a signature of the text, by the key that it names itself.
func (s Signature) Covers(text []byte) bool {
	return s.parsed.Namespace == Namespace && sshsig.Verify(bytes.NewReader(text), s.parsed, s.parsed.PublicKey, s.parsed.HashAlgorithm, Namespace) == nil
}

// Key names that key, as ssh-keygen -l does.
func (s Signature) Key() string { return ssh.FingerprintSHA256(s.parsed.PublicKey) }
