package crawl

import (
	"context"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/robots"
)

// readTokens reads the agents to survey.
func readTokens(ctx context.Context, f file, problems *diag.List) []string {
	table, err := dataset.Read(ctx, f, f.name, dataset.Options{All: true, Columns: []string{"token"}})
	if problems.Add(diag.Pos{File: f.name}, err) {
		return nil
	}
	column := table.Column("token")
	if column == nil {
		problems.Errorf(diag.Pos{File: f.name, Line: table.Dialect.HeaderLine}, `no column is named "token"; give that header to the column of agents, such as GPTBot`)
		return nil
	}
	var tokens []string
	taken := append(slices.Clone(domainColumns), noteColumn)
	for row := range table.Rows {
		token := column.Cell(row)
		var names []string
		for _, suffix := range tokenSuffixes {
			names = append(names, strings.ToLower(token)+suffix)
		}
		clash := slices.IndexFunc(names, func(name string) bool { return slices.Contains(taken, name) })
		switch {
		case token == "":
			problems.Errorf(table.Pos(row), "the token is empty; fill it in, or remove the row")
		case robots.Token(token) != token:
			// Its column would say that no site names it.
			problems.Errorf(table.Pos(row), "no robots.txt group can name %s, since a token holds only ASCII letters, - and _; correct it, or remove the row", diag.Quote(token))
		case clash >= 0:
			problems.Errorf(table.Pos(row), "the token %s would repeat the column %s; remove the row", diag.Quote(token), diag.Quote(names[clash]))
		default:
			tokens, taken = append(tokens, token), append(taken, names...)
		}
	}
	return tokens
}
