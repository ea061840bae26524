package translate

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/text/unicode/norm"
)

// A record file has a line "HASH KEY" for each paragraph or label of the source,
// as it was when accepted. Blank lines stand between them, since git cannot
// merge changes to lines that touch.
//
// Until then it has a line "copied HASH" for each text that Scaffold copied,
// so that a copy still counts as untranslated after its source has changed.

const recordHeader = "# Written by imprint translate. Commit it; there is no need to edit it.\n"

var recordLine = pattern.Lazy(`^(?:([0-9a-f]{16}) (.+)|copied ([0-9a-f]{16})|#.*|)$`)

// A unit is a paragraph or label of the source, under its section's id or its key.
type unit struct{ key, hash string }

type record struct {
	units  []unit
	copied map[string]bool
}

// hash identifies texts whatever their spacing and wrapping.
func hash(texts ...string) string {
	bare := strings.Join(strings.Fields(strings.Join(texts, "\x00")), "")
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(bare)))
	return fmt.Sprintf("%x", sum[:8])
}

// readRecord reads the document's record. One that is damaged, as by a merge
// conflict, cannot show that the translation is current, so that is a gap.
func (c *comparison) readRecord(fsys fs.FS) {
	c.accepted.copied = map[string]bool{}
	if c.File == c.Source || !source.Exists(fsys, c.Record) {
		return
	}
	damaged := func(line int) {
		c.accepted.units = nil
		c.add(Stale, place{name: "the record of acceptance"}, "(%s) cannot be read; resolve its merge conflict, or check the translation and run imprint translate accept %s %s",
			diag.Pos{File: c.Record, Line: line}, c.Lang, c.File)
	}
	text, err := source.Text(fsys, c.Record)
	if err != nil {
		damaged(0)
	}
	for i, line := range strings.Split(string(text), "\n") {
		switch match := recordLine().FindStringSubmatch(strings.TrimSpace(line)); {
		case match == nil:
			damaged(i + 1)
			return
		case match[1] != "":
			c.accepted.units = append(c.accepted.units, unit{match[2], match[1]})
		case match[3] != "":
			c.accepted.copied[match[3]] = true
		}
	}
}

func (r record) byKey() map[string][]string {
	hashes := map[string][]string{}
	for _, u := range r.units {
		hashes[u.key] = append(hashes[u.key], u.hash)
	}
	return hashes
}

func writeRecord(units []unit) []byte {
	text := []byte(recordHeader)
	for _, u := range units {
		text = fmt.Appendf(text, "\n%s %s\n", u.hash, u.key)
	}
	return text
}

func writeCopies(hashes []string) []byte {
	text := []byte(recordHeader + "\n")
	for _, h := range hashes {
		text = fmt.Appendf(text, "copied %s\n", h)
	}
	return text
}
