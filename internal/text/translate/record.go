package translate

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/text/unicode/norm"
)

// A record file has a paragraph for each passage or label of the source, as it was when it was copied or accepted.
// Blank lines stand between them, since git cannot merge changes to lines that touch.
//
//	HASH KEY                     the source's passage, and its section or label
//	source "TEXT"                its Markdown; a unit has a line for each form, such as source.one
//	translation HASH "{{a}}" …   each passage of its translation, and the order of its references
//	imported HASH "{{a}}" …      the same, where translate import wrote the passage
//
// Older records have only the first line. Two more lines stand alone:
//
//	copied HASH                  a text that was copied, and so is untranslated even after its source has changed
//	dismissed ID                 a finding that the translator has judged to be right
const recordHeader = "# Written by imprint translate. Commit it; there is no need to edit it.\n"

type record struct {
	entries           []recorded
	copied, dismissed map[string]bool
}

// A recorded is a passage or label of the source, with what stood for it in the translation.
type recorded struct {
	hash, key    string
	source       map[string]string // by plural form; "other" for all but a unit
	translations []translated
}

type translated struct {
	hash     string
	imported bool
	quotes   []string
}

// hash identifies texts whatever their spacing and wrapping.
func hash(texts ...string) string {
	bare := strings.Join(strings.Fields(strings.Join(texts, "\x00")), "")
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(bare)))
	return hex.EncodeToString(sum[:8])
}

func isHash(word string) bool { return len(word) == 16 && strings.Trim(word, "0123456789abcdef") == "" }

func newRecord() record { return record{copied: map[string]bool{}, dismissed: map[string]bool{}} }

// readRecord reads the document's record. A damaged record, as after a merge conflict, is a gap: it cannot show that
// the translation is current.
func (c *comparison) readRecord() {
	c.record, c.accepted = newRecord(), map[string][]*recorded{}
	if c.File == c.Source || !source.Exists(c.files.FS, c.Record) {
		return
	}
	text, err := source.Text(c.files.FS, c.Record)
	lines := strings.Split(string(text), "\n")
	fault := slices.IndexFunc(lines, func(line string) bool { return !c.record.read(strings.TrimSpace(line)) })
	if err != nil || fault >= 0 {
		c.record, c.damaged = newRecord(), true
		c.add(gapStale, place{name: "the record of acceptance"},
			"(%s) cannot be read; resolve its merge conflict, or check the translation and run imprint translate accept %s %s",
			diag.Pos{File: c.Record, Line: fault + 1}, c.Lang, c.File)
	}
	for i, e := range c.record.entries {
		c.accepted[e.key] = append(c.accepted[e.key], &c.record.entries[i])
	}
}

// read adds a line, and reports whether it could be read.
func (r *record) read(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	word, form, _ := strings.Cut(first, ".")
	last := len(r.entries) - 1
	switch {
	case line == "" || line[0] == '#':
	case isHash(first) && rest != "":
		r.entries = append(r.entries, recorded{hash: first, key: rest, source: map[string]string{}})
	case word == "copied":
		r.copied[rest] = true
	case word == "dismissed":
		r.dismissed[rest] = true
	case word == "source" && last >= 0:
		text, err := strconv.Unquote(rest)
		r.entries[last].source[cmp.Or(form, "other")] = text
		return err == nil
	case (word == "translation" || word == "imported") && last >= 0:
		t := translated{imported: word == "imported"}
		for t.hash, rest, _ = strings.Cut(rest, " "); rest != ""; {
			quoted, err := strconv.QuotedPrefix(rest)
			if err != nil {
				return false
			}
			quote, _ := strconv.Unquote(quoted)
			t.quotes, rest = append(t.quotes, quote), strings.TrimSpace(rest[len(quoted):])
		}
		r.entries[last].translations = append(r.entries[last].translations, t)
	default:
		return false
	}
	return true
}

func (r record) bytes() []byte {
	b := bytes.NewBufferString(recordHeader)
	for _, e := range r.entries {
		fmt.Fprintf(b, "\n%s %s\n", e.hash, e.key)
		for _, form := range locale.Forms {
			if text := e.source[form]; text != "" {
				fmt.Fprintf(b, "%s %s\n", strings.TrimSuffix("source."+form, ".other"), strconv.QuoteToGraphic(text))
			}
		}
		for _, t := range e.translations {
			b.WriteString(map[bool]string{false: "translation ", true: "imported "}[t.imported] + t.hash)
			for _, quote := range t.quotes {
				b.WriteString(" " + strconv.QuoteToGraphic(quote))
			}
			b.WriteString("\n")
		}
	}
	for _, h := range slices.Sorted(maps.Keys(r.copied)) {
		fmt.Fprintf(b, "\ncopied %s\n", h)
	}
	for _, id := range slices.Sorted(maps.Keys(r.dismissed)) {
		fmt.Fprintf(b, "\ndismissed %s\n", id)
	}
	return b.Bytes()
}

// imported returns the hashes of the translations that translate import wrote.
func (r record) imported() map[string]bool {
	hashes := map[string]bool{}
	for _, e := range r.entries {
		for _, t := range e.translations {
			hashes[t.hash] = hashes[t.hash] || t.imported
		}
	}
	return hashes
}

// A standing is a passage or label of today's source, beside what the record holds of it.
type standing struct {
	now    recorded  // what accepting would record
	was    *recorded // nil if the record lacks it
	stale  bool
	absent bool // a label that the translation lacks, and so is not recorded
}

// isUnchanged reports whether the source is as it was recorded.
func (s *standing) isUnchanged() bool {
	marks := func(r *recorded) []string { return footnoteMark().FindAllString(r.source["other"], -1) }
	if s.was == nil || s.was.hash != s.now.hash {
		return false
	}
	return len(s.was.source) == 0 || slices.Equal(marks(s.was), marks(&s.now))
}

// footnoteMark matches what a passage's hash leaves out, although a translation must follow it.
var footnoteMark = pattern.Lazy(`\[\^[^\]]+\]`)

// acceptance returns the record which says that the translation matches today's source.
func (c *comparison) acceptance() record {
	r, imported := record{dismissed: c.dismissed}, c.record.imported()
	for _, s := range c.standings {
		for i, t := range s.now.translations {
			s.now.translations[i].imported = imported[t.hash]
		}
		if !s.absent {
			r.entries = append(r.entries, s.now)
		}
	}
	return r
}
