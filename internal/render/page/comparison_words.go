package page

import (
	"cmp"
	"html/template"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/pagetext"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A ComparedPart is a step in a comparison of words: a heading, some passages that are folded, or one that changed.
type ComparedPart struct {
	Heading template.HTML
	Href    string // of the heading, in the newer version
	IsNew   bool   // the heading is

	Folded  rich.Text // says what the fold holds
	Same    []ComparedPassage
	Changes []ComparedChange // one alone, unless they are folded
}

// A ComparedPassage is a passage as one version has it.
type ComparedPassage struct {
	Kind  passage.Kind
	HTML  template.HTML
	Links []string // the addresses that only this version has
}

// A ComparedChange is a passage that was reworded, added or removed.
type ComparedChange struct {
	Status   metrics.Status
	Name     rich.Text        // says which title, summary or label it is; may be empty
	Old, New *ComparedPassage // nil in the version that lacks it
}

func plainPassages(all []pagetext.Passage) []passage.Passage {
	plain := make([]passage.Passage, len(all))
	for i, p := range all {
		plain[i] = p.Passage
	}
	return plain
}

// comparedText compares the pages' passages, and counts the changes. Only a section that has a change shows its
// heading; all else is folded.
func (r *Renderer) comparedText(old, now Frozen, href string, tally map[metrics.Status]int) (parts []ComparedPart) {
	passages := withoutNewErrata(now.Passages, old.Passages)
	pairs := passage.Compare(plainPassages(old.Passages), plainPassages(passages))
	if !slices.ContainsFunc(pairs, isChanged) {
		return nil
	}
	var same []ComparedPassage
	add := func(more ...ComparedPart) {
		if same != nil {
			folded := r.say("compare.unchanged", "Count", r.number(len(same)))
			parts, same = append(parts, ComparedPart{Folded: folded, Same: same}), nil
		}
		parts = append(parts, more...)
	}
	for _, section := range bySection(pairs, passages) {
		var heading []ComparedPart
		if slices.ContainsFunc(section, isChanged) && section[0].New != passage.None {
			heading = r.headingAbove(passages[section[0].New], href)
			if heading != nil && section[0].Old == passage.None && passages[section[0].New].Kind == passage.Heading {
				heading[0].IsNew, section = true, section[1:]
				tally[metrics.Added]++
			}
			add(heading...)
		}
		for _, pair := range section {
			if pair.Changed {
				add(ComparedPart{Changes: []ComparedChange{r.change(pair, old.Passages, passages, tally)}})
			} else if p := passages[pair.New]; p.Kind != passage.Heading || heading == nil {
				same = append(same, ComparedPassage{Kind: p.Kind, HTML: p.HTML("", nil)})
			}
		}
	}
	add()
	return parts
}

func isChanged(p passage.Pair) bool { return p.Changed }

// withoutNewErrata leaves out the errata that an older page lacks, since the comparison opens with them.
func withoutNewErrata(passages, older []pagetext.Passage) []pagetext.Passage {
	had := map[string]bool{}
	for _, p := range older {
		had[p.Section] = true
	}
	return slices.DeleteFunc(slices.Clone(passages), func(p pagetext.Passage) bool {
		return strings.HasPrefix(p.Section, pagetext.ErratumPrefix) && !had[p.Section]
	})
}

// bySection divides pairs where a section of the newer page starts.
func bySection(pairs []passage.Pair, passages []pagetext.Passage) (sections [][]passage.Pair) {
	start, current := 0, ""
	for i, pair := range pairs {
		if pair.New == passage.None {
			continue
		}
		if section := passages[pair.New].Section; section != current {
			if i > start {
				sections = append(sections, pairs[start:i])
			}
			start, current = i, section
		}
	}
	return append(sections, pairs[start:])
}

// headingAbove heads the section that starts with a passage, unless that is the report's opening.
func (r *Renderer) headingAbove(first pagetext.Passage, href string) []ComparedPart {
	switch {
	case first.Kind == passage.Heading:
		return []ComparedPart{{Heading: first.HTML("", nil), Href: href + first.Section}}
	case strings.HasPrefix(first.Section, pagetext.ErratumPrefix):
		return []ComparedPart{{Heading: r.say("errata.title").HTML, Href: href + first.Section}}
	case first.Section == passage.Footnotes:
		return []ComparedPart{{Heading: r.say("compare.footnotes").HTML, Href: href + "#fn:1"}}
	}
	return nil
}

// change shows a pair that is changed, and counts it.
func (r *Renderer) change(pair passage.Pair, old, now []pagetext.Passage, tally map[metrics.Status]int) ComparedChange {
	var c ComparedChange
	var shown pagetext.Passage
	switch {
	case pair.Old == passage.None:
		shown = now[pair.New]
		c.Status, c.New = metrics.Added, &ComparedPassage{Kind: shown.Kind, HTML: shown.HTML("", nil)}
	case pair.New == passage.None:
		shown = old[pair.Old]
		c.Status, c.Old = metrics.Removed, &ComparedPassage{Kind: shown.Kind, HTML: shown.HTML("", nil)}
	default:
		before, after := old[pair.Old], now[pair.New]
		var removed, added []passage.Range
		for _, e := range passage.Edits(before.Text, after.Text) {
			removed, added = append(removed, e.Old), append(added, e.New)
		}
		c.Old = &ComparedPassage{before.Kind, before.HTML("del", removed), linksOnlyIn(before, after)}
		c.New = &ComparedPassage{after.Kind, after.HTML("ins", added), linksOnlyIn(after, before)}
		c.Status, shown = metrics.Changed, after
	}
	c.Name = r.nameOf(shown)
	tally[c.Status]++
	return c
}

// linksOnlyIn lists the addresses that a passage links to, and another does not. If the two differ only in their
// links, it lists all.
func linksOnlyIn(p, other pagetext.Passage) []string {
	if p.Text == other.Text {
		return p.Links
	}
	isShared := func(link string) bool { return slices.Contains(other.Links, link) }
	return slices.DeleteFunc(slices.Clone(p.Links), isShared)
}

// labelNames has the key of the interface text that names each sort of label.
var labelNames = map[string]string{
	"scope": "report.scope", "credit": "data.credit", "figures": "table.figure", "units": "compare.unit",
	"names": "compare.name", "terms": "compare.name", "members": "compare.member",
}

func (r *Renderer) nameOf(p pagetext.Passage) rich.Text {
	switch first, rest, _ := strings.Cut(p.Section, "."); p.Kind {
	case passage.Title, passage.Summary, passage.Heading:
		return r.say("compare.the_" + string(p.Kind))
	case passage.Label:
		name := r.say(cmp.Or(labelNames[first], "compare.name"))
		if rest == "" {
			return name
		}
		return rich.Sentences(name, rich.Code(rest))
	}
	return rich.Text{}
}

// comparedLabels compares the labels but for errata, which are part of the text. Those that came or went with their
// figures are folded.
func (r *Renderer) comparedLabels(fsys fs.FS, old, now Frozen, tally map[metrics.Status]int) (parts []ComparedPart) {
	if name := paths.LabelsFile(now.Report, r.Locale.Lang); old.Sources[name] == now.Sources[name] {
		return nil
	}
	before, after := r.labelsApart(fsys, old, now), r.labelsApart(fsys, now, old)
	var folded []ComparedChange
	for _, pair := range passage.Compare(plainPassages(before), plainPassages(after)) {
		if !pair.Changed {
			continue
		}
		if c := r.change(pair, before, after, tally); c.Status == metrics.Changed {
			parts = append(parts, ComparedPart{Changes: []ComparedChange{c}})
		} else {
			folded = append(folded, c)
		}
	}
	if folded != nil {
		summary := r.say("compare.other_labels", "Count", r.number(len(folded)))
		parts = append(parts, ComparedPart{Folded: summary, Changes: folded})
	}
	return parts
}

// labelsApart shows the labels that a release does not share with another, with its own figures in them.
func (r *Renderer) labelsApart(fsys fs.FS, e, other Frozen) (shown []pagetext.Passage) {
	shared, maker := other.Entries().Index(), sync.OnceValue(func() exhibit.Maker { return r.maker(fsys, e) })
	// A reference that can no longer be resolved, as to a removed release, is shown as it was written.
	context := prose.Context{Locale: r.Locale, Problems: new(diag.List)}
	context.Quote = func(ref prose.Ref) (prose.Value, error) {
		x, version := maker(), *cmp.Or(ref.Version, &e.Version)
		earlier := history.Releases{}
		if version.Compare(e.Version) < 0 {
			earlier[version], _ = x.Library.Find(e.Report, version)
		}
		return x.InReport(e.Metrics, earlier, e.Version)(ref)
	}
	for _, entry := range e.Entries() {
		switch {
		case entry.Path[0] == "errata" || maps.Equal(entry.Forms, shared[entry.Path.Key()].Forms):
		case entry.Path[0] == "units":
			for _, form := range labels.Passages(entry) {
				text := r.Locale.Words(locale.WithoutPlaceholders(form.Text))
				shown = append(shown, pagetext.Label(form.Section, text))
			}
		default:
			text := prose.ParseInline(entry.Text(), entry.Pos).Text(context, true)
			shown = append(shown, pagetext.Label(entry.Key, text))
		}
	}
	return shown
}
