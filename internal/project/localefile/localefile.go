// Package localefile reads the TOML files under locales/, interface text and
// labels alike, as flat lists of unfilled messages. Package locale fills
// messages in, and package labels resolves a report's labels. Start with ReadFile and ReadInterface.
//
// It decodes the files itself because go-i18n reserves keys, such as "other"
// and "id", that are natural member keys.
package localefile

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/author"
)

// An Entry is a message and the TOML keys that lead to it.
type Entry struct {
	locale.Message
	Path metrics.Address
}

// Text is the message's general form.
func (e Entry) Text() string { return e.Forms["other"] }

// Entries are a file's entries, in order.
type Entries []Entry

// Index returns the entries by their Path.Key.
func (entries Entries) Index() map[string]Entry {
	index := map[string]Entry{}
	for _, e := range entries {
		index[e.Path.Key()] = e
	}
	return index
}

// Messages returns the entries for locale.NewMessages.
func (entries Entries) Messages() (messages []locale.Message) {
	for _, e := range entries {
		messages = append(messages, e.Message)
	}
	return messages
}

// Over returns base overridden by the entries. An entry whose key is not in base comes at the end.
func (entries Entries) Over(base Entries) Entries {
	all, places := slices.Clone(base), map[string]int{}
	for i, e := range base {
		places[e.Path.Key()] = i
	}
	for _, e := range entries {
		if i, ok := places[e.Path.Key()]; ok {
			all[i] = e
		} else {
			all = append(all, e)
		}
	}
	return all
}

// Units returns the entries under [units].
func (entries Entries) Units() Entries {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Path[0] != "units" })
}

// Borrowed returns the entries marked as standing in for translations.
func (entries Entries) Borrowed() Entries {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Borrowed = true
	}
	return entries
}

// A File is all that a locale file holds.
type File struct {
	Entries Entries
	Same    []string // among a report's labels, the groups whose members need no translation

	Translators []author.Author // among a report's labels
}

const sameKey, translatorsKey = "same", "translators"

// ReadFile reads a locale file; one that does not exist is empty. Plural messages
// are the tables under [units].
func ReadFile(fsys fs.FS, name string, problems *diag.List) File {
	if !source.Exists(fsys, name) {
		return File{}
	}
	return fileOf(tomlfile.Read(fsys, name, problems), problems)
}

// Read is ReadFile for the entries alone.
func Read(fsys fs.FS, name string, problems *diag.List) Entries {
	return ReadFile(fsys, name, problems).Entries
}

func sameIn(t *tomlfile.Table) (names []string) {
	for _, item := range t.Items(sameKey) {
		if item.Table != nil {
			item.Text = item.Table.String("other")
		}
		names = append(names, item.Text)
	}
	return names
}

// Parse is Read for a file's bytes, as they are stored.
func Parse(name string, data []byte, problems *diag.List) Entries {
	text, err := source.Decode(name, data)
	if problems.Add(diag.Pos{File: name}, err) {
		return nil
	}
	return fileOf(tomlfile.Parse(name, text, problems), problems).Entries
}

func fileOf(t *tomlfile.Table, problems *diag.List) File {
	if t == nil {
		return File{}
	}
	entries, seen := flatten(t, nil, isWrapped(t, nil)), map[string]Entry{}
	for _, e := range entries {
		if other, ok := seen[e.Path.Key()]; ok {
			problems.Errorf(e.Pos, "%s is the same key as %s, since case is ignored; remove one", e.Key, other.Key)
		}
		seen[e.Path.Key()] = e
	}
	return File{entries, sameIn(t), author.Read(t, translatorsKey, problems)}
}

func flatten(t *tomlfile.Table, parent metrics.Address, wrapped bool) Entries {
	var entries Entries
	for _, key := range t.Keys() {
		path := append(slices.Clip(parent), key)
		e := Entry{Path: path, Message: locale.Message{Key: path.String(), Pos: t.Pos(key), Forms: map[string]string{}}}
		switch holder, inner := unwrap(t, path); {
		case len(path) == 1 && (key == sameKey || key == translatorsKey): // no entry
		case holder == t || holder != nil && wrapped:
			e.Forms["other"] = holder.String(inner)
		case len(path) == 2 && path[0] == "units":
			forms := t.Table(key)
			for _, form := range locale.Forms {
				if text := forms.String(form); strings.TrimSpace(text) != "" {
					e.Forms[form], e.Plural = text, true
				}
			}
			forms.Done()
		default:
			entries = append(entries, flatten(t.Table(key), path, wrapped)...)
			continue
		}
		if e.Plural || e.Text() != "" { // an empty text is one that is still to be written
			entries = append(entries, e)
		}
	}
	return entries
}
