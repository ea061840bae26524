package crawl

import (
	"context"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A domain is a row of the dataset.
type domain struct {
	name string // as its list spells it
	host string // as hostKey gives it
	rank string // a whole number, or empty
}

// maxListProblems keeps a wrong list of a million lines from giving as many problems.
const maxListProblems = 20

// readDomains reads a list with the columns domain and rank, or one without a
// header, such as Tranco's "1,example.org".
func readDomains(ctx context.Context, f file, problems *diag.List) []domain {
	table, err := dataset.Read(ctx, f, f.name, dataset.Options{All: true, Columns: []string{"domain"}})
	if problems.Add(diag.Pos{File: f.name}, err) {
		return nil
	}
	list := domainList{problems: problems, lines: map[string]int{}}
	first := diag.Pos{File: f.name, Line: table.Dialect.HeaderLine}
	names, ranks := table.Column("domain"), table.Column("rank")
	switch header := table.Header; {
	case names != nil:
		if ranks == nil && table.Columns > 1 {
			problems.Flag(diag.SurveyDomains.Of(), first, `no column is named "rank", so ranks stay empty; if one holds them, rename it`)
		}
	case first.Line == 1 && len(header) == 2 && isRank(header[0]) && !isRank(header[1]):
		ranks, names = table.Column(header[0]), table.Column(header[1])
		list.add(first, header[1], header[0])
	case first.Line == 1 && len(header) == 1 && strings.Contains(header[0], "."):
		names = table.Column(header[0])
		list.add(first, header[0], "")
	default:
		problems.Errorf(first, `no column is named "domain"; start the file with the header "rank,domain"`)
		return nil
	}
	for row := 0; row < table.Rows && list.faults < maxListProblems; row++ {
		rank := ""
		if ranks != nil {
			rank = ranks.Cell(row)
		}
		list.add(table.Pos(row), names.Cell(row), rank)
	}
	return list.domains
}

type domainList struct {
	domains  []domain
	lines    map[string]int // by host
	problems *diag.List
	faults   int
}

func (l *domainList) add(pos diag.Pos, name, rank string) {
	switch host, ok := hostName(name); {
	case !ok:
		l.problems.Errorf(pos, "%s is not a domain; write it as example.org, with no scheme or path", diag.Quote(name))
	case l.lines[host] > 0:
		l.problems.Errorf(pos, "the domain %s repeats line %d; remove one of the rows", diag.Quote(name), l.lines[host])
	case rank != "" && !isRank(rank):
		l.problems.Errorf(pos, "the rank %s is not a whole number; write it in digits alone", diag.Quote(rank))
	default:
		l.domains, l.lines[host] = append(l.domains, domain{name, host, plainRank(rank)}), pos.Line
		return
	}
	l.faults++
}

// plainRank drops the ".0" that pandas writes in a column with gaps.
func plainRank(text string) string { return strings.TrimSuffix(text, ".0") }

func isRank(text string) bool {
	_, err := strconv.ParseUint(plainRank(text), 10, 64)
	return err == nil
}

// chooseDomains takes the rows from the input if no list gave them, and warns
// of any host in the input that gets none.
func (s *Survey) chooseDomains(o Options, problems *diag.List) {
	hosts := s.index.hosts()
	if o.Domains == "" {
		for _, host := range hosts {
			s.domains = append(s.domains, domain{name: host, host: host})
		}
	}
	if len(hosts) == 0 {
		problems.Errorf(diag.Pos{File: o.Inputs[0]}, "no input holds a request for /robots.txt; collect https://<domain>/robots.txt for each domain")
		return
	}
	listed := map[string]bool{}
	for _, d := range s.domains {
		listed[d.host] = true
	}
	var unlisted []string
	for _, host := range hosts {
		if !listed[host] {
			unlisted = append(unlisted, host)
		}
	}
	if len(unlisted) > 0 {
		problems.Flag(diag.SurveyDomains.Of(), diag.Pos{File: o.Domains}, "hosts in the input are not listed here, and get no row: %s; list those that you want, with any www. or port", diag.Some(unlisted))
	}
}
