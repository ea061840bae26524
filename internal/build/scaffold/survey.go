package scaffold

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file proposes the setting survey. A column called "weight" may hold the weights of penguins, and weighting
// by those would be wrong in silence, so a name alone is seldom enough.

var (
	// surveyWeightName is what only a survey calls a column, as NHANES and IPUMS do.
	surveyWeightName = pattern.Lazy(
		`(?i)(?:^|[^a-z])(?:survey|sampl(?:e|ing)|design|final|poststrat|rak(?:ed|ing))[ _.-]?(?:weight|wgt|wt)|^(?:pweight|perwt|hhwt|pwgtp|wgtp|anweight|pspwght|wtss(?:all|ps)?|wt(?:mec|int)\w+)$|抽样权重|调查权重|抽樣權重|وزن ال(?:مسح|عينة)`)
	weightName = pattern.Lazy(
		`(?i)weight|wgh?t|(?:^|[^a-z])wt|wt$|^[pf]?w$|gewicht|poids|peso|^pond|权重|权数|權重|ウ[ェエ]イト|重み|وزن`)
	bodyWeightName = pattern.Lazy(`(?i)(?:^|[^a-z])(?:k?g|lbs?|oz|tons?|body|birth|net|gross)(?:$|[^a-z])`)
	strataName     = pattern.Lazy(`(?i)(?:^|[^a-z])(?:strat(?:a|um)?)(?:$|[^a-z])|^(?:sdmvstra|vstrat|ststr|层|層)$`)
	clusterName    = pattern.Lazy(`(?i)psu$|(?:^|[^a-z])(?:psu|cluster)(?:$|[^a-z])`)
)

// A weighting is a proposed survey.
type weighting struct {
	metrics.Survey
	Doubt string // if not empty, why report.toml has the survey only as a comment
	Where string // keeps the rows that have a weight, if some do not
}

// Weighted reports whether the figures will be weighted.
func (p *proposal) Weighted() bool { return p.Survey != nil && p.Survey.Doubt == "" }

// isDesignColumn reports whether a column is part of the survey's design, and so no topic.
func (p *proposal) isDesignColumn(column string) bool {
	return p.Weighted() && slices.Contains([]string{p.Survey.Weight, p.Survey.Strata, p.Survey.Cluster}, column)
}

// columnsNamed lists the columns whose names or labels match, leaving out names that the header repeats.
func (s *sheet) columnsNamed(matches func(name string) bool) []string {
	const shortLabel = 8 // words; a longer one is a question
	return filter(s.Header, func(name string) bool {
		label := s.variable(name).Label
		isCalled := matches(splitCamelCase(name)) || len(strings.Fields(label)) <= shortLabel && matches(label)
		return isCalled && !s.isRepeated(name)
	})
}

func isWeightName(name string) bool {
	return surveyWeightName().MatchString(name) ||
		weightName().MatchString(name) && !bodyWeightName().MatchString(name)
}

// designColumns lists the columns that proposeSurvey looks at, whichever columns the user has chosen.
func (s *sheet) designColumns() []string {
	weights := s.weightColumns()
	if len(weights) == 0 {
		return nil
	}
	return slices.Concat(weights, s.strataColumns(), s.clusterColumns())
}

// candidates lists the column that a codebook declares for a part of the design, or else those that are named like one.
func (s *sheet) candidates(declared string, matches func(name string) bool) []string {
	if declared != "" {
		return []string{declared}
	}
	return s.columnsNamed(matches)
}

func (s *sheet) weightColumns() []string { return s.candidates(s.design.Weight, isWeightName) }
func (s *sheet) strataColumns() []string {
	return s.candidates(s.design.Strata, strataName().MatchString)
}
func (s *sheet) clusterColumns() []string {
	return s.candidates(s.design.Cluster, clusterName().MatchString)
}

func (p *proposal) proposeSurvey() {
	var found []*weighting
	for _, name := range p.sheet.weightColumns() {
		if w := p.weightingBy(p.sheet.Column(name)); w != nil {
			found = append(found, w)
		}
	}
	if found == nil {
		return
	}
	sure := filter(found, func(w *weighting) bool { return w.Doubt == "" })
	p.Survey = slices.Concat(sure, found)[0]
	if len(sure) > 1 {
		var names []string
		for _, w := range sure {
			names = append(names, w.Weight)
		}
		p.Survey.Doubt, p.auxiliary = "so may "+diag.QuoteSome(names[1:]), append(p.auxiliary, names...)
	}
	p.proposeClusters()
	if p.Weighted() && p.Survey.Where != "" {
		p.Where = append(p.Where, p.Survey.Where)
	}
	if p.Survey.Weight == p.sheet.design.Weight {
		p.note(
			"the file is weighted by %s, and so are shares and medians; if that counts identical rows, make it weight in place of survey in report.toml",
			diag.Quote(p.Survey.Weight))
	} else if p.Weighted() {
		p.note(
			"%s looks like a survey's weight, so shares and medians are weighted by it; if it is not, remove survey from report.toml",
			diag.Quote(p.Survey.Weight))
	} else {
		p.note(
			"%s may be a survey's weight, but %s, so nothing is weighted; to weight by it, take the # off its lines in [dataset]",
			diag.Quote(p.Survey.Weight), p.Survey.Doubt)
	}
}

// weightingBy returns nil for a column whose values are no weights.
func (p *proposal) weightingBy(column *dataset.Column) *weighting {
	numbers, err := p.sheet.Numbers(column)
	if err != nil || len(numbers) < 3 {
		return nil
	}
	counts, sum, rows, fractional := column.Counts(), 0.0, 0, false
	for code, number := range numbers {
		if number.Known() && number.Sign() >= 0 {
			sum += number.Float() * float64(counts[code])
			rows += counts[code]
			fractional = fractional || number.HasFraction()
		}
	}
	// Pollsters scale their weights to a mean of 1, which a part of the sample misses by a little.
	isDeclared := column.Name == p.sheet.design.Weight
	certain := isDeclared || surveyWeightName().MatchString(splitCamelCase(column.Name)) ||
		fractional && math.Abs(sum/float64(rows)-1) < 0.1
	w := &weighting{Survey: metrics.Survey{Weight: column.Name}}
	if rows < p.sheet.Rows {
		w.Where = rowexpr.Spell(column.Name) + " >= 0"
		w.Doubt = fmt.Sprintf("only %d of the %d rows have one from 0", rows, p.sheet.Rows)
	}
	if isDeclared { // SPSS and Stata leave those rows out too
		w.Doubt = ""
	} else if !certain {
		w.Doubt = "its mean is not 1"
	}
	// A doubtful column is no weight if all its numbers are whole, or any is negative.
	if sum == 0 || !certain && (!fractional || rows+counts[0] < p.sheet.Rows) {
		return nil
	}
	return w
}

// proposeClusters adds the strata and clusters, if columns are so named and make a design.
func (p *proposal) proposeClusters() {
	strata := cmp.Or(p.sheet.strataColumns()...)
	cluster := cmp.Or(p.sheet.clusterColumns()...)
	switch {
	case strata == cluster: // there is neither, or one name could be both
	case p.sheet.isDesign(strata, cluster):
		p.Survey.Strata, p.Survey.Cluster = strata, cluster
	default:
		names := slices.DeleteFunc([]string{strata, cluster}, func(name string) bool { return name == "" })
		p.note(
			"the design of the sample seems to be in %s, but a cell is empty or a stratum has only one cluster; add strata and cluster to survey before you ask for intervals",
			diag.QuoteSome(names))
	}
}

// isDesign reports whether each row has its stratum and cluster, and each stratum two clusters. Either name may be
// empty.
func (s *sheet) isDesign(strata, cluster string) bool {
	label := func(name string, row int, otherwise string) string {
		if name == "" {
			return otherwise
		}
		return fold.Key(s.Column(name).Cell(row))
	}
	first, varied := map[string]string{}, map[string]bool{}
	for row := range s.Rows {
		stratum, own := label(strata, row, "all"), label(cluster, row, fmt.Sprint(row))
		if stratum == "" || own == "" {
			return false
		} else if first[stratum] == "" {
			first[stratum] = own
		} else if first[stratum] != own {
			varied[stratum] = true
		}
	}
	return len(varied) == len(first)
}
