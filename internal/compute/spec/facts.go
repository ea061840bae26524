package spec

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

func (s *Spec) readFacts(t *tomlfile.Table) {
	s.Facts = map[string]metrics.Fact{}
	names := fold.Set{}
	for _, name := range t.Keys() {
		value := t.Value(name)
		if other, taken := names.Spelling(name); taken {
			t.Errorf(name, "%s differs from the fact %s only by case; rename one", name, other)
		}
		names.Add(name)
		if text, ok := value.(string); ok {
			s.Facts[name] = metrics.Fact{Type: "text", Value: text}
		} else if date := tomlfile.DayOf(value); date != "" {
			s.Facts[name] = metrics.Fact{Type: "date", Value: date}
		} else if number := tomlfile.Decimal(value); number != "" {
			s.Facts[name] = metrics.Fact{Type: "number", Value: number}
		} else {
			t.Errorf(name,
				"the fact %s cannot be recorded; write a number of at most 15 digits, a day such as 2026-11-09, or a text",
				name)
		}
	}
}

// readAsOf reads as_of, which names a fact. A day written in its place could change without an erratum.
func (s *Spec) readAsOf(t *tomlfile.Table) {
	if day := tomlfile.DayOf(t.Value("as_of")); day != "" {
		t.Errorf("as_of", `as_of names a fact; write collected = %s under [facts], and as_of = "collected" here`, day)
	} else if name := t.Setting("as_of").Text; name != "" && s.AsOf != "" {
		t.Errorf("as_of", "a page shows one date for its data, and another dataset has as_of; remove one")
	} else if name != "" {
		s.AsOf, s.places["as_of"] = name, t.Pos("as_of")
	}
}

// checkAsOf finds the fact that as_of names, and spells it as [facts] does.
func (s *Spec) checkAsOf(problems *diag.List) {
	name, ok := metrics.Lookup(s.Facts, s.AsOf)
	switch {
	case s.AsOf == "":
	case !ok:
		problems.Add(s.Pos("as_of"), diag.Unknown("fact", s.AsOf, slices.Collect(maps.Keys(s.Facts))))
	case s.Facts[name].Type != "date":
		problems.Errorf(s.Pos("as_of"), "the fact %s is not a date; write it without quotes, like 2026-10-28", name)
	}
	s.AsOf = name
}
