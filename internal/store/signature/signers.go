package signature

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/crypto/ssh"
)

// Signers are the keys of an OpenSSH allowed-signers file; ssh-keygen(1) has its format.
type Signers struct {
	file  string
	lines []signer
}

type signer struct {
	principals string
	key        ssh.PublicKey
	barred     string // the option that forbids the key to sign a release now, or ""
}

var signerLine = pattern.Lazy(`^(?:"([^"]*)"|(\S+))\s+(.*)`)

// ParseSigners reads an allowed-signers file. The options valid-after and valid-before are compared with now.
func ParseSigners(name string, text []byte, now time.Time) (*Signers, error) {
	s := &Signers{file: name}
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		entry, err := parseSigner(line, now)
		if err != nil {
			return nil, diag.At(diag.Pos{File: name, Line: i + 1}, "%v", err)
		}
		s.lines = append(s.lines, entry)
	}
	if s.lines == nil {
		return nil, diag.At(diag.Pos{File: name}, "%v", errNoSigner)
	}
	return s, nil
}

var errNoSigner = errors.New(
	"this names no signer; write a name, a space and the public key, as in press@example.org ssh-ed25519 AAAA…")

func parseSigner(line string, now time.Time) (signer, error) {
	match := signerLine().FindStringSubmatch(line)
	if match == nil {
		return signer{}, errNoSigner
	}
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(match[3]))
	if err != nil {
		return signer{}, errNoSigner
	}
	s := signer{principals: match[1] + match[2], key: key}
	for _, option := range options {
		allows, err := judgeOption(option, now)
		if err != nil {
			return signer{}, err
		} else if !allows {
			s.barred = option
		}
	}
	return s, nil
}

// judgeOption reports whether an option lets its key sign a release.
func judgeOption(option string, now time.Time) (bool, error) {
	name, value, _ := strings.Cut(option, "=")
	value = strings.Trim(value, `"`)
	switch strings.ToLower(name) {
	case "namespaces":
		return allowsNamespace(value), nil
	case "valid-after":
		limit, err := parseTime(value)
		return !now.Before(limit), err
	case "valid-before":
		limit, err := parseTime(value)
		return !now.After(limit), err
	case "cert-authority": // such a key signs certificates, which are not read
		return false, nil
	}
	return false, diag.Unknown("option", name, []string{"namespaces", "valid-after", "valid-before", "cert-authority"})
}

// allowsNamespace reports whether a list of patterns, such as "imprint-*,!git", includes our namespace.
func allowsNamespace(patterns string) (found bool) {
	for item := range strings.SplitSeq(patterns, ",") {
		glob, negated := strings.CutPrefix(item, "!")
		if matches, _ := path.Match(glob, namespace); matches && negated {
			return false
		} else if matches {
			found = true
		}
	}
	return found
}

func parseTime(text string) (time.Time, error) {
	digits, isUTC := strings.CutSuffix(text, "Z")
	zone := time.Local
	if isUTC {
		zone = time.UTC
	}
	layout := cmp.Or(map[int]string{8: "20060102", 12: "200601021504"}[len(digits)], "20060102150405")
	limit, err := time.ParseInLocation(layout, digits, zone)
	if err != nil {
		return limit, fmt.Errorf("%s is not a time; write it like 20261109", diag.Quote(text))
	}
	return limit, nil
}

// Identify returns the names of the signer whose key made a signature.
func (s *Signers) Identify(signed Signature) (string, error) {
	err := fmt.Errorf(
		"it is signed with the key %s, which is not in %s; do not trust these releases unless the publisher confirms that key",
		signed.Key(), s.file)
	for _, entry := range s.lines {
		switch {
		case !bytes.Equal(entry.key.Marshal(), signed.parsed.PublicKey.Marshal()):
		case entry.barred == "":
			return entry.principals, nil
		default:
			err = fmt.Errorf(
				"it is signed with the key of %s, which %s limits by %s; ask the publisher to sign with a current key",
				entry.principals, s.file, entry.barred)
		}
	}
	return "", err
}
