// Package bibliography reads the sources that a report cites from a CSL-JSON file, as Zotero exports it, and writes
// each in one style. Start at Read, and then Source.Text in style.go.
//
// Such a file is often a whole private library, with notes. So a List holds only the sources that are cited, and a
// Source only the fields that readers see. List.JSON is what a bundle gets in place of the file.
package bibliography

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/passage"
)

// A List is the sources that a report cites, in the order in which it first does.
type List struct {
	Sources []Source

	numbers map[string]int      // by each key of a cited source, from 1
	all     map[string][]Source // by key, with those that are not cited
}

// Read reads a bibliography, and keeps the sources that some keys name. Number reports a key that names none.
func Read(name string, stored []byte, cited []string) (*List, error) {
	text, err := source.Decode(name, stored)
	if err != nil {
		return nil, err
	}
	var items []struct {
		Source
		Note field `json:"note"`
	}
	if err := json.Unmarshal(text, &items); err != nil {
		return nil, notCSL(name, text, err)
	}
	l := &List{numbers: map[string]int{}, all: map[string][]Source{}}
	for _, item := range items {
		s := item.Source
		s.ID = field(strings.TrimPrefix(string(s.ID), zoteroLibrary().FindString(string(s.ID))))
		s.Key, s.DOI = cmp.Or(s.Key, inNote(item.Note, keyInNote())), cmp.Or(s.DOI, inNote(item.Note, doiInNote()))
		s.URL = webAddress(s.URL.String())
		for _, key := range s.keys() {
			l.all[key] = append(l.all[key], s)
		}
	}
	for _, key := range cited {
		if found := l.all[key]; len(found) == 1 && l.numbers[key] == 0 {
			l.Sources = append(l.Sources, found[0])
			for _, key := range found[0].keys() {
				l.numbers[key] = len(l.Sources)
			}
		}
	}
	return l, nil
}

var (
	// zoteroLibrary starts an id such as http://zotero.org/users/123/items/ABCD2345. Only the rest serves as a key.
	zoteroLibrary = pattern.Lazy(`^https?://(?:www\.)?zotero\.org/.*/items/`)
	keyInNote     = pattern.Lazy(`(?im)^citation[ -]key: *(\S+)`)
	doiInNote     = pattern.Lazy(`(?im)^doi: *(\S+)`)
)

// inNote finds a field that Zotero keeps on a line of its field Extra.
func inNote(note field, line *regexp.Regexp) field {
	if match := line.FindStringSubmatch(string(note)); match != nil {
		return field(match[1])
	}
	return ""
}

// webAddress returns an address without any password. It returns "" for one that is not on the web, such as a path on
// the author's machine.
func webAddress(address string) field {
	if strings.HasPrefix(address, "www.") {
		address = "https://" + address
	}
	if !urls.IsWeb(address) {
		return ""
	}
	if parsed, _ := url.Parse(address); parsed.User != nil {
		parsed.User = nil
		return field(parsed.String())
	}
	return field(address)
}

func (s Source) keys() []string {
	keys := slices.Compact([]string{string(s.Key), string(s.ID)})
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

func notCSL(name string, text []byte, err error) error {
	const remedy = `export it from Zotero again, in the format "CSL JSON"`
	at := func(offset int64) diag.Pos {
		return diag.Pos{File: name, Line: 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n"))}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return diag.At(at(wrong.Offset), "%s is not written as CSL-JSON has it; %s",
			strings.TrimPrefix(wrong.Field, "Source."), remedy)
	}
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok && bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		return diag.At(at(wrong.Offset), "the JSON is broken or cut short here; correct it, or %s", remedy)
	}
	return diag.At(diag.Pos{File: name}, "this is not a list of sources in CSL-JSON; %s", remedy)
}

// Number returns the number of the source that a key names.
func (l *List) Number(key string) (int, error) {
	switch found := l.all[key]; {
	case len(found) > 1:
		return 0, fmt.Errorf("%d sources in the bibliography have the key %s; give each its own", len(found), key)
	case len(found) == 0:
		return 0, l.unknown(key)
	case l.numbers[key] == 0:
		return 0, fmt.Errorf("the source language does not cite %s; cite the same sources in every language", key)
	case found[0].Title+found[0].Container+found[0].URL+found[0].DOI == "" && found[0].Authors == nil:
		return 0, fmt.Errorf("the source %s has no title, author or address in the bibliography; fill one in", key)
	}
	return l.numbers[key], nil
}

// Has reports whether the file has a key, cited or not.
func (l *List) Has(key string) bool { return l.all[key] != nil }

// Identity names the work that a cited key means, or is "".
func (l *List) Identity(key string) string {
	if l.numbers[key] == 0 {
		return ""
	}
	s := l.Sources[l.numbers[key]-1]
	return strings.TrimSpace(cmp.Or(s.Title, s.Container, s.URL).String() + " " + s.Issued.years())
}

// unknown offers the sources whose author the key starts with, since Zotero's own ids say nothing.
func (l *List) unknown(key string) error {
	var byAuthor []string
	for _, s := range l.Library() {
		startsKey := func(n name) bool {
			family := fold.Key(string(cmp.Or(n.Family, n.Literal)))
			return family != "" && strings.HasPrefix(fold.Key(key), family)
		}
		if slices.ContainsFunc(s.Authors, startsKey) && len(byAuthor) < 3 {
			byAuthor = append(byAuthor, s.Citation()+" for "+diag.Quote(string(s.Title)))
		}
	}
	if byAuthor != nil {
		return fmt.Errorf("unknown source %s; the bibliography has %s", diag.Quote(key), strings.Join(byAuthor, ", "))
	}
	return diag.Unknown("source", key, slices.Collect(maps.Keys(l.all)))
}

// Library lists all the file's sources, cited or not, by key.
func (l *List) Library() (all []Source) {
	for _, key := range slices.Sorted(maps.Keys(l.all)) {
		if s := l.all[key][0]; key == s.keys()[0] {
			all = append(all, s)
		}
	}
	return all
}

// Citation is how the text cites the source.
func (s Source) Citation() string { return "[@" + cmp.Or(s.keys()...) + "]" }

// JSON writes the list as CSL-JSON, which Read takes for the same list.
func (l *List) JSON() []byte { return metrics.JSON(append([]Source{}, l.Sources...)) }

// Passages lists the sources as versions are compared by them: as an English page shows them.
func (l *List) Passages() (all []passage.Passage) {
	if l.Sources == nil {
		return nil
	}
	var none diag.List // the built-in text has no mistake
	english := localefile.ReadInterface(fstest.MapFS{}, "en", &none).Locale("en", &none)
	for _, s := range l.Sources {
		text, _ := s.Text(english)
		all = append(all, passage.Passage{Kind: passage.Item, Section: "sources", Text: text.String()})
	}
	return all
}
