package translate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file finds the members that are shown as the data spells them, since the source
// language has no label for them. Only the figures can tell which there are.

// maxOffered is the most members of a group that a new labels file lists. More are hardly words.
const maxOffered = 300

// unlabelled is the members of one group or attribute that need a translation.
type unlabelled struct {
	name string
	keys []string
}

// membersOf lists the keys that hold words, by group and attribute. Rows of a top group are names.
func membersOf(m *metrics.Metrics) map[string][]string {
	keys, seen, attributed := map[string][]string{}, map[[2]string]bool{}, map[string]bool{}
	worded := []metrics.Keys{metrics.Periods, metrics.LowerBounds, metrics.DatasetRows, metrics.Banner}
	add := func(name, key string) {
		if id := [2]string{name, fold.Key(key)}; !seen[id] {
			seen[id] = true
			keys[name] = append(keys[name], key)
		}
	}
	for _, figure := range m.Order {
		f := m.Figures[figure]
		if f == nil {
			continue
		}
		for name, key := range m.Members(f) {
			name, _ = metrics.Lookup(m.Groups, name)
			g := m.Groups[name]
			if g == nil || slices.Contains(worded, g.Keys) {
				continue
			}
			if g.Other != "" || !g.IsOther(key) { // which the interface text names
				add(name, key)
			}
			if attributed[name] {
				continue
			}
			attributed[name] = true
			for _, member := range g.Members {
				for attribute, value := range member.Attributes {
					add(attribute, value)
				}
			}
		}
	}
	for name, all := range keys {
		keys[name] = withWords(all)
	}
	return keys
}

var capitalWord = pattern.Lazy(`^(?:YES$|\p{Lu}{4,}(?: |$))`)

// withWords keeps the keys that have anything to translate. Capitals mark a code, such as
// USA, unless one of the keys shows that the data writes its words so.
func withWords(keys []string) []string {
	inCapitals := slices.ContainsFunc(keys, capitalWord().MatchString)
	return slices.DeleteFunc(keys, func(key string) bool {
		isCapitalWord := inCapitals && key == strings.ToUpper(key) && hasOrdinaryWords(strings.ToLower(key))
		return !hasOrdinaryWords(key) && !isCapitalWord
	})
}

// metrics returns the figures if the document is labels that may need to name their members.
func (d Document) metrics(needs Needs) *metrics.Metrics {
	if d.Kind != kindLabels || d.mayCopy() || !needs.CanChange(d.report, d.Lang) {
		return nil
	}
	return needs.Metrics(d.report)
}

func (d Document) unlabelled(files *prose.Files, m *metrics.Metrics) (groups []unlabelled) {
	if m == nil || d.mayCopy() {
		return nil
	}
	var others diag.List // whoever reads the files for their labels reports these
	labelled := slices.Concat(files.Entries(d.Source, &others), files.Entries(d.File, &others)).Index()
	if others.Failed() {
		return nil
	}
	all := membersOf(m)
	same := fold.NewSet(slices.Concat(files.Same(d.Source, &others), files.Same(d.File, &others))...)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		keys := slices.DeleteFunc(all[name], func(key string) bool {
			_, ok := labelled[metrics.Address{"members", name, key}.Key()]
			return ok
		})
		if len(keys) > 0 && !same.Has(name) {
			groups = append(groups, unlabelled{name, keys})
		}
	}
	return groups
}

func (d Document) memberGaps(files *prose.Files, m *metrics.Metrics) (gaps []Gap) {
	for _, g := range d.unlabelled(files, m) {
		key := tomlfile.Key([]string{"members", g.name})
		gaps = append(gaps, Gap{Pos: diag.Pos{File: d.File}, Kind: gapUntranslated, Key: key, Message: fmt.Sprintf(
			"the members of %s are shown as the data spells them: %s; translate them under [%s] or, if they are names, write same = [%s] at the top of this file or of %s",
			g.name, diag.QuoteSome(g.keys), key, tomlfile.Quote(g.name), d.Source)})
	}
	return gaps
}

// RemarkOnMembers names a translation's members that are not translated. That is no warning,
// so that a report that was frozen with them can still be corrected at once.
func RemarkOnMembers(files *prose.Files, report, sourceLang, lang string, m *metrics.Metrics, problems *diag.List) {
	for _, gap := range newDocument(kindLabels, report, sourceLang, lang, paths.LabelsFile).memberGaps(files, m) {
		problems.Flag(diag.UntranslatedMembers.Of(), gap.Pos, "%s", gap.Message)
	}
}

// offer returns an empty entry for each member, for a new labels file.
func offer(groups []unlabelled) (entries localefile.Entries) {
	for _, g := range groups {
		for _, key := range g.keys {
			if len(g.keys) <= maxOffered {
				entries = append(entries, localefile.Entry{Path: metrics.Address{"members", g.name, key}})
			}
		}
	}
	return entries
}

// offerNote explains the entries that offer returns.
func offerNote(groups []unlabelled) string {
	var names []string
	for _, g := range groups {
		names = append(names, tomlfile.Quote(g.name))
	}
	if names == nil {
		return ""
	}
	return "# An empty text under [members] stands for a word in the data; fill it in. List here the groups\n" +
		"# whose members are names, and stay as they are:\n# same = [" + strings.Join(names, ", ") + "]\n"
}
