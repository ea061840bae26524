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
)

// This file hashes a file that is not published whole. With a plain SHA-256, anyone could try guesses
// at the file's private cells. So its hash is salted with a secret that lies beside it, and is never published.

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
		return nil, diag.At(diag.Pos{File: SaltFile(file)}, "this secret is too short to keep anyone from guessing; restore it or, to have freeze make a new one, delete it")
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
