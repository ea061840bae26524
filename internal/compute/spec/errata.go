package spec

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// An Erratum is an [[errata]] entry.
type Erratum struct {
	metrics.Erratum
	Pos, CoversPos diag.Pos
}

func (s *Spec) readErrata(tables []*tomlfile.Table, problems *diag.List) {
	for _, t := range tables {
		t.Require("id", "version")
		e := Erratum{Pos: t.Pos("id"), CoversPos: t.Pos("covers"), Erratum: metrics.Erratum{
			ID: t.String("id"), Version: versionOf(t, problems), Covers: append([]string{}, t.Strings("covers")...),
			Data: t.Bool("data"), Text: t.Bool("text"), HideOld: t.Bool("hide_old"),
			Kind:      cmp.Or(t.Choice("kind", "correction", "update"), "correction"),
			Languages: t.Strings("languages"),
		}}
		t.Done()
		e.checkLanguages(t, problems)
		if e.ID != "" && !metrics.IsName(e.ID) {
			t.Errorf("id", "%s cannot be an id; use letters, digits, - and _", diag.Quote(e.ID))
		} else if slices.ContainsFunc(s.Errata, func(other Erratum) bool { return fold.Equal(other.ID, e.ID) }) {
			t.Errorf("id", "two errata have the id %s; rename one", e.ID)
		} else if e.ID != "" {
			s.Errata = append(s.Errata, e)
		}
	}
}

func (e Erratum) checkLanguages(t *tomlfile.Table, problems *diag.List) {
	if !t.Has("languages") {
		return
	}
	t.Require("languages")
	for _, lang := range e.Languages {
		problems.Add(t.Pos("languages"), locale.CheckTag(lang))
	}
	if len(e.Covers) > 0 || e.Data || e.HideOld {
		t.Errorf("languages",
			"covers, data and hide_old concern every language; remove languages, or give the words an entry of their own")
	}
}
