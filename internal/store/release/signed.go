package release

import (
	"context"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/store/signature"
)

// Only the log is signed, since its hashes depend on every frozen byte.

func (s *Shelf) readSignature(fsys fs.FS, problems *diag.List) {
	if name := s.dir + signatureFile; source.Exists(fsys, name) {
		data, err := source.Bytes(fsys, name)
		problems.Add(diag.Pos{File: name}, err)
		s.signature = data
	}
}

// Sign writes or replaces the log's signature, and returns the key's fingerprint. The caller holds the site's lock.
func (s *Shelf) Sign(ctx context.Context, root *os.Root, keyFile string, stderr io.Writer) (key string, err error) {
	armored, err := signature.Sign(ctx, []byte(s.log), keyFile, stderr)
	if err != nil {
		return "", err
	}
	signed, err := signature.Parse(armored)
	if err != nil || !signed.Covers([]byte(s.log)) {
		return "", errorIn(keyFile,
			"Imprint cannot verify what ssh-keygen made with this key; use one of the types Ed25519, ECDSA or RSA")
	}
	return signed.Key(), outdir.Replace(root, s.dir+signatureFile, armored)
}

// signed returns the log's signature, and how many lines were added since it was made.
func (s *Shelf) signed() (signed signature.Signature, behind int, err error) {
	pos := s.at(signatureFile)
	signed, err = signature.Parse(s.signature)
	if err != nil {
		return signed, 0, diag.At(pos, "%v; restore the file, or delete it and sign again", err)
	}
	if behind, ok := signed.LinesAfter([]byte(s.log)); ok {
		return signed, behind, nil
	}
	return signed, 0, diag.At(pos,
		"this is no signature of the log as it is or ever was, so one of them has changed; restore both from version control or, if you trust the log, delete this file and sign again")
}

// CheckSignature reports a signature that is not the log's and, if mustBeCurrent, a signature that was made before the
// log's last lines. An unsigned shelf passes.
func (s *Shelf) CheckSignature(mustBeCurrent bool, problems *diag.List) {
	if s.signature == nil || s.Broken {
		return
	}
	if _, behind, err := s.signed(); !problems.Add(diag.Pos{}, err) && behind > 0 && mustBeCurrent {
		problems.Flag(diag.SignatureBehind.Of(), s.at(signatureFile),
			"the log has changed since it was signed, so verify --signers refuses it; run imprint sign %s --key FILE",
			s.Report)
	}
}

// Signer returns the trusted signer of the whole log.
func (s *Shelf) Signer(trusted *signature.Signers) (string, error) {
	pos := s.at(logFile)
	if s.signature == nil {
		return "", diag.At(pos, "this log has no signature; its publisher must run imprint sign %s --key FILE",
			s.Report)
	}
	signed, behind, err := s.signed()
	if err != nil {
		return "", err
	}
	name, err := trusted.Identify(signed)
	switch {
	case err != nil:
		return "", diag.At(pos, "%v", err)
	case behind > 0:
		pos.Line = strings.Count(s.log, "\n") - behind + 1
		return "", diag.At(pos,
			"%s signed only the lines above this one; its publisher must run imprint sign %s --key FILE again",
			name, s.Report)
	}
	return name, nil
}
