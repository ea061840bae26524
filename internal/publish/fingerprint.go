package publish

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/store/release"
)

// Fingerprint returns the hash that a new manifest would record of a source, given the source's plain SHA-256.
//
// A plain hash would let anyone try guesses at what is not published. So a CSV file that is not published whole has
// its hash salted with a secret that lies beside it, and has the fingerprint "" if the secret is missing. A source
// of any other kind is hashed in the form that Source gives it.
func (s Sources) Fingerprint(site fs.FS, name, plain string) (string, error) {
	if choice, isCSV := ChoiceFor(s.Spec, name); isCSV && choice.Withholds() {
		secret, err := ReadSalt(site, name)
		return SaltedHash(secret, plain), err
	} else if isCSV {
		return plain, nil
	}
	stored, err := ReadSource(site, name)
	if err != nil {
		return "", err
	}
	public, err := s.Source(name, stored)
	return release.Sum(public), err
}

// SaltFile returns the name of the secret that belongs to a file.
func SaltFile(file string) string { return file + ".salt" }

// NewSalt returns the content of a new secret.
func NewSalt() []byte { return []byte(rand.Text() + "\n") }

// ReadSalt returns a file's secret, or nil if it has none.
func ReadSalt(fsys fs.FS, file string) ([]byte, error) {
	if !source.Exists(fsys, SaltFile(file)) {
		return nil, nil
	}
	secret, err := source.Bytes(fsys, SaltFile(file))
	if err == nil && len(bytes.TrimSpace(secret)) < 16 {
		return nil, diag.At(diag.Pos{File: SaltFile(file)},
			"this secret is too short to keep anyone from guessing; restore it or, to have freeze make a new one, delete it")
	}
	return secret, err
}

// SaltedHash returns the HMAC-SHA256 of a file's SHA-256, both in hexadecimal. It is "" without a secret.
func SaltedHash(secret []byte, plain string) string {
	if secret == nil {
		return ""
	}
	mac := hmac.New(sha256.New, bytes.TrimSpace(secret))
	mac.Write([]byte(plain))
	return hex.EncodeToString(mac.Sum(nil))
}
