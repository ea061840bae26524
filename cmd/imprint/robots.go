package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/heap"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/robots"
	"github.com/imprint/imprint/internal/robots/crawl"
	"github.com/spf13/cobra"
)

func (a *app) robotsCommand() *cobra.Command {
	return parent("robots", "Check a robots.txt file, or survey many", a.robotsCheckCommand(), a.surveyCommand())
}

// A robotsAnswer is one entry of robots check --json.
type robotsAnswer struct {
	Agent string `json:"agent"`
	URL   string `json:"url"`
	robots.Verdict
}

func (a *app) robotsCheckCommand() *cobra.Command {
	command := newCommand("check FILE --agent A... --url U...", oneRobotsFile,
		"Say whether a robots.txt allows agents to fetch URLs, and which line decides")
	command.Example = "  imprint robots check robots.txt --agent GPTBot --agent Googlebot --url / --url /docs/"
	flags := command.Flags()
	agents := flags.StringArray("agent", nil, "a crawler's `token`, such as GPTBot; may be repeated")
	urls := flags.StringArray("url", []string{"/"}, "a `URL` or path; may be repeated")
	raw := flags.Bool("raw", false, "match each URL as it is typed, without percent-encoding it")
	asJSON := flags.Bool("json", false, "print the verdicts as JSON")
	command.MarkFlagRequired("agent")
	command.RunE = a.job(func(_ context.Context, args []string) error {
		body, err := a.readRobots(args[0])
		if err != nil {
			return err
		}
		file := robots.Parse(body)
		var answers []robotsAnswer
		for _, agent := range *agents {
			for _, url := range *urls {
				asked := robots.Escape(url)
				if *raw {
					asked = url
				}
				answers = append(answers, robotsAnswer{agent, url, file.Check(agent, asked)})
			}
		}
		var warnings diag.List
		warnOfQuestions(*agents, *urls, *raw, &warnings)
		robots.Lint(args[0], body, &warnings)
		fmt.Fprint(a.stderr, &warnings)
		if *asJSON {
			return a.printJSON(answers)
		}
		return printRobots(a.stdout, file, *agents, answers)
	})
	return command
}

func oneRobotsFile(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("name one file, and repeat --agent or --url before each further agent or URL")
	}
	return nil
}

// readRobots reads as much of a file as counts, and a byte to show there is more.
func (a *app) readRobots(name string) ([]byte, error) {
	if strings.Contains(name, "://") {
		return nil, usageError{fmt.Errorf(
			"%s is a URL, and Imprint opens no connection; save the file with wget or curl, and name that", name)}
	}
	file, err := os.Open(a.path(name))
	if err != nil {
		return nil, source.Unreadable(name, err)
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, robots.MaxBytes+1))
	if err != nil {
		return nil, diag.At(diag.Pos{File: name}, "cannot be read (%v); name the robots.txt file itself",
			errors.Unwrap(err))
	}
	return body, nil
}

// warnOfQuestions flags agents and URLs whose verdict is probably not the one
// that was wanted. They are still answered as asked.
func warnOfQuestions(agents, urls []string, raw bool, warnings *diag.List) {
	warn := func(format string, args ...any) { warnings.Flag(diag.RobotsQuestion.Of(), diag.Pos{}, format, args...) }
	for _, agent := range agents {
		if agent != "*" && (agent == "" || robots.Token(agent) != agent) {
			warn(
				"no group can name the agent %s, so only * applies to it; give each --agent one token of ASCII letters, - and _",
				diag.Quote(agent))
		}
	}
	for _, url := range urls {
		if !strings.HasPrefix(url, "/") && !strings.Contains(url, "://") {
			warn("the URL %s is read as starting with a host; start it with / or https://", diag.Quote(url))
		}
		if strings.ContainsFunc(url, func(r rune) bool { return r == ' ' || raw && r >= utf8.RuneSelf }) {
			warn("the URL %s is not percent-encoded, so rules for it may not match; a crawler asks for %q",
				diag.Quote(url), robots.Escape(strings.ReplaceAll(url, " ", "%20")))
		}
	}
}

func printRobots(out io.Writer, file *robots.File, agents []string, answers []robotsAnswer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "AGENT\tURL\tVERDICT\tGROUP\tRULE")
	for _, answer := range answers {
		verdict, rule := "blocked", "no rule matches"
		if answer.Allowed {
			verdict = "allowed"
		}
		if answer.Line > 0 {
			rule = fmt.Sprintf("%s (line %d)", answer.Rule, answer.Line)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", answer.Agent, answer.URL, verdict, answer.Group, rule)
	}
	var records []string
	for _, agent := range agents {
		for _, r := range file.Records(agent) {
			records = append(records, fmt.Sprintf("%s for %s: %s (line %d)", r.Key, agent, r.Value, r.Line))
		}
	}
	for _, r := range file.Sitemaps {
		records = append(records, fmt.Sprintf("%s: %s (line %d)", r.Key, r.Value, r.Line))
	}
	if len(records) > 0 {
		fmt.Fprintf(table, "\n%s\n", strings.Join(records, "\n"))
	}
	return table.Flush()
}

func (a *app) surveyCommand() *cobra.Command {
	var options crawl.Options
	command := &cobra.Command{
		Use:   "survey --agents agents.csv [--domains ranked.csv] INPUT...",
		Short: "Turn archived robots.txt and llms.txt responses into a dataset",
		Long: `Turn archived robots.txt and llms.txt responses into a dataset: CSV on standard
output, with one row per domain. Each INPUT is a WARC file, gzipped or not, or a
folder of <domain>/robots.txt and <domain>/llms.txt. No connection is opened.`,
		Example: "  wget --input-file=urls.txt --warc-file=crawl --output-document=/dev/null " +
			"--max-redirect=5 --tries=1 --timeout=10 --no-hsts\n" +
			"  imprint robots survey --agents agents.csv --domains ranked.csv crawl.warc.gz > domains.csv",
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("name at least one WARC file or folder")
			case options.Agents == "":
				return errors.New("name a CSV file of tokens with --agents")
			}
			return nil
		},
		RunE: a.job(func(ctx context.Context, args []string) error {
			report, clearProgress := a.progress("reading")
			options.Dir, options.Inputs, options.Progress = a.dir, args, report
			heap.Streams.Keep()
			var problems diag.List
			result := crawl.Read(ctx, options, &problems)
			clearProgress()
			if result == nil || ctx.Err() != nil {
				return a.report(ctx, &problems, diag.ErrReported)
			}
			fmt.Fprint(a.stderr, &problems)
			summary, err := result.Write(a.stdout)
			if err == nil {
				fmt.Fprintln(a.stderr, summary)
			}
			return err
		}),
	}
	command.Flags().StringVar(&options.Agents, "agents", "", "a CSV `file` whose token column lists the agents")
	command.Flags().StringVar(&options.Domains, "domains", "",
		"a CSV `file` of rank and domain; each gets a row, even one that never answered")
	return command
}
