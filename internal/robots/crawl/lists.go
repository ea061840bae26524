package crawl

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/robots"
)

// readTokens reads the agents to survey.
func readTokens(ctx context.Context, f file, problems *diag.List) (tokens []string) {
	table, err := dataset.Read(ctx, f, f.name, dataset.Options{All: true, Columns: []string{"token"}})
	if problems.Add(diag.Pos{File: f.name}, err) {
		return nil
	}
	column := table.Column("token")
	if column == nil {
		problems.Errorf(diag.Pos{File: f.name, Line: table.Dialect.HeaderLine},
			`no column is named "token"; give that header to the column of agents, such as GPTBot`)
		return nil
	}
	taken := append(slices.Clone(domainColumns), noteColumn)
	for row := range table.Rows {
		token := column.Cell(row)
		names := tokenColumns(strings.ToLower(token))
		clash := slices.IndexFunc(names, func(name string) bool { return slices.Contains(taken, name) })
		switch {
		case token == "":
			problems.Errorf(table.Pos(row), "the token is empty; fill it in, or remove the row")
		case robots.Token(token) != token:
			// Its column would say that no site names it.
			problems.Errorf(table.Pos(row),
				"no robots.txt group can name %s, since a token holds only ASCII letters, - and _; correct it, or remove the row",
				diag.Quote(token))
		case clash >= 0:
			problems.Errorf(table.Pos(row), "the token %s would repeat the column %s; remove the row",
				diag.Quote(token), diag.Quote(names[clash]))
		default:
			tokens, taken = append(tokens, token), append(taken, names...)
		}
	}
	return tokens
}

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
func readDomains(ctx context.Context, f file, problems *diag.List) (domains []domain) {
	table, err := dataset.Read(ctx, f, f.name, dataset.Options{All: true, Columns: []string{"domain"}})
	if problems.Add(diag.Pos{File: f.name}, err) {
		return nil
	}
	lines := map[string]int{} // by host
	faults := 0
	add := func(pos diag.Pos, name, rank string) {
		switch host, ok := hostName(name); {
		case !ok:
			problems.Errorf(pos, "%s is not a domain; write it as example.org, with no scheme or path",
				diag.Quote(name))
		case lines[host] > 0:
			problems.Errorf(pos, "the domain %s repeats line %d; remove one of the rows", diag.Quote(name), lines[host])
		case rank != "" && !isRank(rank):
			problems.Errorf(pos, "the rank %s is not a whole number; write it in digits alone", diag.Quote(rank))
		default:
			domains, lines[host] = append(domains, domain{name, host, plainRank(rank)}), pos.Line
			return
		}
		faults++
	}
	first := diag.Pos{File: f.name, Line: table.Dialect.HeaderLine}
	names, ranks := table.Column("domain"), table.Column("rank")
	switch header := table.Header; {
	case names != nil:
		if ranks == nil && table.Columns > 1 {
			problems.Flag(diag.SurveyDomains.Of(), first,
				`no column is named "rank", so ranks stay empty; if one holds them, rename it`)
		}
	case first.Line == 1 && len(header) == 2 && isRank(header[0]) && !isRank(header[1]):
		ranks, names = table.Column(header[0]), table.Column(header[1])
		add(first, header[1], header[0])
	case first.Line == 1 && len(header) == 1 && strings.Contains(header[0], "."):
		names = table.Column(header[0])
		add(first, header[0], "")
	default:
		problems.Errorf(first, `no column is named "domain"; start the file with the header "rank,domain"`)
		return nil
	}
	for row := 0; row < table.Rows && faults < maxListProblems; row++ {
		rank := ""
		if ranks != nil {
			rank = ranks.Cell(row)
		}
		add(table.Pos(row), names.Cell(row), rank)
	}
	return domains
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
		for _, host := range slices.Sorted(maps.Keys(hosts)) {
			s.domains = append(s.domains, domain{name: host, host: host})
		}
	}
	if len(hosts) == 0 {
		problems.Errorf(diag.Pos{File: o.Inputs[0]},
			"no input holds a request for /robots.txt; collect https://<domain>/robots.txt for each domain")
		return
	}
	for _, d := range s.domains {
		delete(hosts, d.host)
	}
	if unlisted := slices.Sorted(maps.Keys(hosts)); len(unlisted) > 0 {
		problems.Flag(diag.SurveyDomains.Of(), diag.Pos{File: o.Domains},
			"hosts in the input are not listed here, and get no row: %s; list those that you want, with any www. or port",
			diag.QuoteSome(unlisted))
	}
}
