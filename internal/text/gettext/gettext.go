// Package gettext reads and writes the PO files of GNU gettext, which translators' tools work on. It keeps what an
// exchange needs and Go's libraries for them drop: each entry's line, its notes, and the source that a fuzzy one was
// made from. Start with Parse and File.Bytes.
package gettext

import (
	"bytes"
	"fmt"
	"strings"
)

// An Entry is a text and its translation.
type Entry struct {
	Line        int      // of its msgid, once it is read
	Notes       []string // for the translator: #.
	Place       string   // of the source: #:
	Fuzzy       bool     // the translation needs another look
	Previous    string   // the source that a fuzzy translation was made from: #| msgid
	Context     string   // msgctxt
	Source      string   // msgid
	Translation string   // msgstr
}

// A Field is a line of the header.
type Field struct {
	Name, Value string
	Line        int // once it is read
}

// A File is a PO file.
type File struct {
	Comment string // above the header; it is not read back
	Header  []Field
	Entries []Entry
}

// Field returns a field of the header. One that is absent has no value, and the first line.
func (f *File) Field(name string) Field {
	for _, field := range f.Header {
		if strings.EqualFold(field.Name, name) {
			return field
		}
	}
	return Field{Name: name, Line: 1}
}

// Bytes writes the file, in UTF-8. No line is wrapped, so a translation that is cut short cannot be read.
func (f *File) Bytes() []byte {
	var b bytes.Buffer
	comment := func(mark, text string) {
		for line := range strings.Lines(text) {
			b.WriteString(mark + " " + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	comment("#", f.Comment)
	b.WriteString("msgid \"\"\nmsgstr \"\"\n")
	for _, field := range f.Header {
		b.WriteString(quote(field.Name+": "+field.Value+"\n") + "\n")
	}
	for _, e := range f.Entries {
		b.WriteString("\n")
		comment("#.", strings.Join(e.Notes, "\n"))
		comment("#:", e.Place)
		if e.Fuzzy {
			b.WriteString("#, fuzzy\n")
		}
		if e.Previous != "" {
			b.WriteString("#| msgid " + quote(e.Previous) + "\n")
		}
		fmt.Fprintf(&b, "msgctxt %s\nmsgid %s\nmsgstr %s\n", quote(e.Context), quote(e.Source), quote(e.Translation))
	}
	return b.Bytes()
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`)

func quote(text string) string { return `"` + escapes.Replace(text) + `"` }
