// Package signature signs a text with an SSH key, and verifies such signatures. Sign runs the user's ssh-keygen, which
// knows passphrases, agents and hardware keys. Verifying needs no program: Parse the signature, ask whether it Covers
// the text, and have Signers identify its key.
package signature

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// namespace keeps a signature that was made for another purpose from passing for a release's.
const namespace = "imprint-release"

// Sign returns the signature of a text, as a file holds it. What ssh-keygen has to say goes to stderr.
func Sign(ctx context.Context, text []byte, key string, stderr io.Writer) ([]byte, error) {
	command := exec.CommandContext(ctx, "ssh-keygen", "-q", "-Y", "sign", "-n", namespace, "-f", key)
	command.Stdin, command.Stderr = bytes.NewReader(text), stderr
	armored, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("ssh-keygen is not on the path; install OpenSSH 8.2 or later")
	} else if err != nil {
		return nil, fmt.Errorf(
			"ssh-keygen could not sign (%v); name a private key with --key, or a public one that your agent holds", err)
	}
	return bytes.ReplaceAll(armored, []byte("\r\n"), []byte("\n")), nil // ssh-keygen cannot read its own CRLF
}

// A Signature is a parsed signature. Only Covers says whether it is valid.
type Signature struct{ parsed *sshsig.Signature }

// Parse reads a signature's file.
func Parse(armored []byte) (Signature, error) {
	parsed, err := sshsig.Unarmor(armored)
	if err != nil {
		return Signature{}, fmt.Errorf("this is not an SSH signature (%v)", err)
	}
	return Signature{parsed}, nil
}

// Covers reports whether the signature is valid for the text. It does not say whether the key can be trusted.
func (s Signature) Covers(text []byte) bool {
	p := s.parsed
	return p.Namespace == namespace &&
		sshsig.Verify(bytes.NewReader(text), p, p.PublicKey, p.HashAlgorithm, namespace) == nil
}

// LinesAfter reports whether the signature Covers a text's first lines, and returns how many lines follow those.
// It hashes the text once to find them, however many it has to try.
func (s Signature) LinesAfter(text []byte) (after int, ok bool) {
	p := s.parsed
	if p.HashAlgorithm.Available() != nil {
		return 0, false
	}
	var hashes [][]byte // of the text up to the end of each line
	lines, soFar := slices.Collect(bytes.Lines(text)), p.HashAlgorithm.Hash()
	for _, line := range lines {
		soFar.Write(line)
		hashes = append(hashes, soFar.Sum(nil))
	}
	for last, hash := range slices.Backward(hashes) {
		// This is what the key signs, by OpenSSH's PROTOCOL.sshsig.
		signed := ssh.Marshal(struct{ Namespace, Reserved, Algorithm, Hash string }{
			namespace, "", p.HashAlgorithm.String(), string(hash),
		})
		if p.PublicKey.Verify(append([]byte("SSHSIG"), signed...), p.Signature) == nil {
			return len(lines) - 1 - last, s.Covers(bytes.Join(lines[:last+1], nil))
		}
	}
	return 0, false
}

// Key is the fingerprint of the signing key, as ssh-keygen -l prints it.
func (s Signature) Key() string { return ssh.FingerprintSHA256(s.parsed.PublicKey) }
