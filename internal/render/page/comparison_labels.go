package page

import (
	"cmp"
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

// comparedLabels compares the labels, but for errata, which are part of the text. Those that came or went with their
// figures are folded, and so are the others if they are many.
func (r *Renderer) comparedLabels(fsys fs.FS, old, now Frozen) (parts []ComparedPart) {
	if name := paths.LabelsFile(now.Report, r.Locale.Lang); old.Sources[name] == now.Sources[name] {
		return nil
	}
	before, after := r.labelsApart(fsys, old, now), r.labelsApart(fsys, now, old)
	var reworded, others ComparedPart
	for _, pair := range passage.Compare(plainPassages(before), plainPassages(after)) {
		if !pair.Changed {
			continue
		}
		c, part := changeOf(pair, before, after), &others
		if pair.New == passage.None {
			c.Name = r.labelName(before[pair.Old].Section, old)
		} else {
			c.Name = r.labelName(after[pair.New].Section, now)
		}
		if c.Status == metrics.Changed {
			part = &reworded
		}
		part.Changes = append(part.Changes, c)
	}
	const few = 5
	if n := len(reworded.Changes); n > few {
		reworded.Folded = r.say("compare.changed_labels", "Count", r.number(n))
	}
	others.Folded = r.say("compare.other_labels", "Count", r.number(len(others.Changes)))
	return slices.DeleteFunc([]ComparedPart{reworded, others}, func(p ComparedPart) bool { return p.Changes == nil })
}

// labelNames has the key of the interface text that names each sort of label.
var labelNames = map[string]string{
	"scope": "report.scope", "credit": "data.credit", "figures": "table.figure", "units": "compare.unit",
	"members": "compare.member", "credits": "data.credit",
}

// labelName says what a label is of: its sort and, for a note or a member, the figure or group.
func (r *Renderer) labelName(key string, e Frozen) rich.Text {
	path, _ := metrics.ParseAddress(key) // it was written from one
	var owner rich.Text
	switch {
	case len(path) != 3:
	case path[0] == "members":
		owner = e.Names().Get("names", path[1])
	case path[0] == "figures" && path[2] != "title":
		owner = e.Names().Get("figures", path[1], "title")
	}
	sort, _, _ := strings.Cut(key, ".")
	return r.words.Pair(r.say(cmp.Or(labelNames[sort], "compare.name")), owner)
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
