package translate

import (
	"crypto/sha256"
	"fmt"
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
// Before acceptance it has a line "copied HASH" for each text that scaffold copied,
// so that a copy still counts as untranslated after its source has changed.

const recordHeader = "# Written by imprint translate. Commit it; there is no need to edit it.\n"

var recordLine = pattern.Lazy(`^(?:([0-9a-f]{16}) (.+)|copied ([0-9a-f]{16})|#.*|)$`)

// hash identifies texts whatever their spacing and wrapping.
func hash(texts ...string) string {
	bare := strings.Join(strings.Fields(strings.Join(texts, "\x00")), "")
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(bare)))
	return fmt.Sprintf("%x", sum[:8])
}

// readRecord reads the document's record. A damaged record, as after a merge conflict, is a gap: it cannot show that
// the translation is current.
func (c *comparison) readRecord() {
	c.accepted, c.copied = map[string][]string{}, map[string]bool{}
	if c.File == c.Source || !source.Exists(c.files.FS, c.Record) {
		return
	}
	damaged := func(line int) {
		clear(c.accepted)
		c.add(gapStale, place{name: "the record of acceptance"},
			"(%s) cannot be read; resolve its merge conflict, or check the translation and run imprint translate accept %s %s",
			diag.Pos{File: c.Record, Line: line}, c.Lang, c.File)
	}
	text, err := source.Text(c.files.FS, c.Record)
	if err != nil {
		damaged(0)
	}
	for i, line := range strings.Split(string(text), "\n") {
		switch match := recordLine().FindStringSubmatch(strings.TrimSpace(line)); {
		case match == nil:
			damaged(i + 1)
			return
		case match[1] != "":
			c.accepted[match[2]] = append(c.accepted[match[2]], match[1])
		case match[3] != "":
			c.copied[match[3]] = true
		}
	}
}

// noteSource adds a paragraph or label of today's source to the record that accepting would write.
func (c *comparison) noteSource(key, hash string) {
	c.current = fmt.Appendf(c.current, "\n%s %s\n", hash, key)
}

func writeCopies(hashes []string) []byte {
	text := []byte(recordHeader + "\n")
	for _, h := range hashes {
		text = fmt.Appendf(text, "copied %s\n", h)
	}
	return text
}
