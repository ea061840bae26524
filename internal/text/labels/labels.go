// Package labels gives a report's figures, groups, members and errata their words in one language. It takes the
// entries that package localefile read from locales/<report>/<lang>.toml. Start at Labels.Resolve, which renders their
// Markdown and references. Check reports the entries that label nothing.
package labels

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// Labels are a report's labels, with their references resolved.
type Labels struct {
	texts  map[string][]rich.Text // by Address.Key; only an erratum has several paragraphs
	stored map[string]string      // the titles, names and members, by key, for a release's JSON file
}

// Units returns the plural messages among a report's labels.
func Units(lang string, entries localefile.Entries) *locale.Messages {
	return locale.NewMessages(lang, entries.Units().Messages())
}

// Variants names the units that a translation has and its source language lacks. The source language has no variants.
func Variants(own, standIns localefile.Entries) fold.Set {
	variants, inSource := fold.Set{}, standIns.Index()
	for _, e := range own.Units() {
		if _, ok := inSource[e.Path.Key()]; !ok && len(standIns) > 0 {
			variants.Add(e.Path[len(e.Path)-1])
		}
	}
	return variants
}

// Resolve shows each label in a page's context, whose Quote it sets. Members' labels come first, since any other label
// may quote one with {{figure highest}}.
func (l *Labels) Resolve(files *prose.Files, entries localefile.Entries, w numbers.Writer,
	m *metrics.Metrics, earlier history.Releases, context prose.Context) {
	l.texts, l.stored = map[string][]rich.Text{}, map[string]string{}
	for _, e := range membersFirst(entries) {
		if e.Path[0] == "units" {
			if !e.Borrowed {
				_, err := w.Count(w.Units, e.Key, "1000", rich.Text{}) // checks even an unused unit's placeholders
				context.Problems.Add(e.Pos, err)
			}
			continue
		}
		context.Quote = w.InReport(m, earlier, m.Version)
		fragment := files.Markdown(e)
		fragment.CheckTyped(context.Problems)
		fragment.Lint(context)
		var texts []rich.Text
		switch section, last := e.Path[0], e.Path[len(e.Path)-1]; {
		case section == "errata":
			context.Quote = inErratum(last, w, m, earlier)
			texts = fragment.Paragraphs(context)
		case section == "figures" && last == "note" || section == "credit" || section == "credits":
			texts = []rich.Text{fragment.Text(context, true)}
		case section == "figures":
			texts = []rich.Text{fragment.Title(context)}
		default: // the label ends up inside links, headers and charts
			texts = []rich.Text{fragment.Text(context, false)}
		}
		l.add(e, texts, context.Locale)
	}
}

func membersFirst(entries localefile.Entries) localefile.Entries {
	var members, others localefile.Entries
	for _, e := range entries {
		if e.Path[0] == "members" {
			members = append(members, e)
		} else {
			others = append(others, e)
		}
	}
	return append(members, others...)
}

// add records an entry's resolved paragraphs, marked if they are still to be translated.
func (l *Labels) add(e localefile.Entry, texts []rich.Text, language *locale.Locale) {
	section, last := e.Path[0], e.Path[len(e.Path)-1]
	if section == "names" || section == "members" || section == "figures" && last == "title" {
		l.stored[e.Key] = texts[0].Marked
	}
	if e.Borrowed || e.Unfinished {
		for i, text := range texts {
			texts[i] = language.Unfinished(text)
		}
	}
	l.texts[e.Path.Key()] = texts
}

// inErratum resolves references against the erratum's own version. An erratum
// cannot be removed, so a number from a removed release becomes a dash.
func inErratum(id string, w numbers.Writer, m *metrics.Metrics, earlier history.Releases) prose.Quoter {
	version := m.Version
	for _, e := range m.Errata {
		if fold.Equal(e.ID, id) {
			version = e.Version
		}
	}
	resolve := w.InReport(m, earlier, version)
	return func(ref prose.Ref) (prose.Value, error) {
		value, err := resolve(ref)
		if errors.Is(err, history.ErrRemoved) {
			return prose.Value{Text: rich.Plain(numbers.Dash)}, nil
		}
		return value, err
	}
}

// Get returns the first paragraph of the label at a path, such as "figures", "any_ai", "title", or the zero Text.
func (l *Labels) Get(path ...string) rich.Text {
	if texts := l.Paragraphs(path...); len(texts) > 0 {
		return texts[0]
	}
	return rich.Text{}
}

// Credit returns the label that words a dataset's credit, or the zero Text.
func (l *Labels) Credit(dataset string) rich.Text {
	if dataset == metrics.MainDataset {
		return l.Get("credit")
	}
	return l.Get("credits", dataset)
}

// Paragraphs returns all of the label at a path.
func (l *Labels) Paragraphs(path ...string) []rich.Text { return l.texts[metrics.Address(path).Key()] }

// JSON writes the titles, names and members as plain text with directional isolates, by their keys.
func (l *Labels) JSON() []byte { return metrics.JSON(l.stored) }

// Parse reads what JSON wrote. For nil data, and beside an error, it returns empty Labels.
func Parse(data []byte) (*Labels, error) {
	l := &Labels{texts: map[string][]rich.Text{}}
	if err := json.Unmarshal(data, &l.stored); err != nil && data != nil {
		return new(Labels), fmt.Errorf("not a file of labels: %w", err)
	}
	for key, text := range l.stored {
		address, err := metrics.ParseAddress(key)
		if err != nil {
			return new(Labels), fmt.Errorf("not a file of labels: %w", err)
		}
		l.texts[address.Key()] = []rich.Text{rich.Plain(text)}
	}
	return l, nil
}

// Passages returns a label as it is compared between versions: one passage, or one for each plural form of a unit.
func Passages(e localefile.Entry) (all []passage.Passage) {
	if e.Path[0] != "units" {
		return []passage.Passage{prose.ParseInline(e.Text(), e.Pos).Label(e.Key).Passage}
	}
	for _, form := range locale.Forms {
		if text := e.Forms[form]; text != "" {
			all = append(all, passage.Passage{Kind: passage.Label, Section: e.Key + "." + form, Text: text})
		}
	}
	return all
}
