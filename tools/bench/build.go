//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// againstHugo builds the reference report with both.
func (b *bench) againstHugo(rows int, want target) {
	site, dir := b.site("imprint", rows), filepath.Join(b.dir, "hugo")
	files, _ := fs.Sub(peers, "hugo")
	b.check(os.CopyFS(dir, files))
	b.check(os.Link(filepath.Join(site, datasetFile), filepath.Join(dir, "content/report/domains.csv")))
	hugo := job{dir: dir, args: []string{"hugo"}, output: filepath.Join(dir, "public")}
	ours, theirs := b.alternate(b.command(site, "build", "--drafts"), hugo)
	downloads := filepath.Join(site, "public/downloads/reference/draft")
	if bundles, _ := fs.Glob(os.DirFS(downloads), "*.zip"); len(bundles) != 1 {
		b.fail(fmt.Errorf("%s holds no bundle", downloads))
	}
	figures, err := hugoNumbers(b.read(filepath.Join(dir, "public/report/v1.1/metrics.json")))
	b.check(err, agree(b.read(filepath.Join(downloads, "metrics.json")), figures))
	b.versus("`build --drafts`, "+grouped(rows)+" rows, bundle included", "Hugo", ours, theirs, len(figures), want)
}

// hugoCells turns the names of Hugo's figures into Imprint's addresses.
var hugoCells = strings.NewReplacer(
	"parsed", "sample", "any", "any_ai", "GPTBot.only", "gptbot_only", "ClaudeBot.only", "claudebot_only",
	"GPTBot.", "openai.", "ClaudeBot.", "anthropic.", "llms.true", "by_llms.yes.yes",
	"llms.false", "by_llms.no.yes", "true", "yes", "false", "no",
	"h0", "spread.0", "h1-3", "spread.1", "h4-7", "spread.4", "h8-11", "spread.8", "h12", "spread.12",
	"r1-100", "by_rank.1", "r101-500", "by_rank.101", "r501-1000", "by_rank.501", "r1001+", "by_rank.1001",
	".gpt", ".gptbot",
)

func hugoNumbers(text string) (numbers, error) {
	var shares map[string]struct{ K, N json.Number }
	err := json.Unmarshal([]byte(text), &shares)
	all := numbers{}
	for name, share := range shares {
		address := hugoCells.Replace(name)
		if address == name {
			address = "by_agent." + name
		}
		all[address+" n"], all[address+" of"] = share.K, share.N
	}
	return all, err
}
