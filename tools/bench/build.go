//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// againstHugo builds the reference report with both. A target of 0 is none.
func (b *bench) againstHugo(rows int, faster, smaller float64) error {
	site, err := b.site("imprint", rows)
	if err != nil {
		return err
	}
	peer := filepath.Join(b.dir, "hugo")
	files, _ := fs.Sub(peers, "hugo")
	if err := cmp.Or(os.CopyFS(peer, files), os.Link(filepath.Join(site, datasetFile), filepath.Join(peer, "content/report/domains.csv"))); err != nil {
		return err
	}
	ours, theirs, err := b.alternate(b.command(site, "build", "--drafts"), job{dir: peer, args: []string{"hugo"}, output: filepath.Join(peer, "public")})
	if err != nil {
		return err
	}
	downloads := filepath.Join(site, "public/downloads/reference/draft")
	if bundles, _ := fs.Glob(os.DirFS(downloads), "*.zip"); len(bundles) != 1 {
		return fmt.Errorf("%s holds no bundle", downloads)
	}
	metrics, err := os.ReadFile(filepath.Join(downloads, "metrics.json"))
	if err != nil {
		return err
	}
	figures, err := hugoNumbers(filepath.Join(peer, "public/report/v1.1/metrics.json"))
	if err := cmp.Or(err, agree(string(metrics), figures)); err != nil {
		return err
	}
	b.versus("`build --drafts`, "+grouped(rows)+" rows, bundle included", "Hugo", ours, theirs, len(figures), faster, smaller)
	return nil
}

// hugoCells turns the names of Hugo's figures into Imprint's addresses.
var hugoCells = strings.NewReplacer(
	"parsed", "sample", "any", "any_ai", "GPTBot.only", "gptbot_only", "ClaudeBot.only", "claudebot_only",
	"GPTBot.", "openai.", "ClaudeBot.", "anthropic.", "llms.true", "by_llms.yes.yes", "llms.false", "by_llms.no.yes", "true", "yes", "false", "no",
	"h0", "spread.0", "h1-3", "spread.1", "h4-7", "spread.4", "h8-11", "spread.8", "h12", "spread.12",
	"r1-100", "by_rank.1", "r101-500", "by_rank.101", "r501-1000", "by_rank.501", "r1001+", "by_rank.1001", ".gpt", ".gptbot",
)

func hugoNumbers(name string) (numbers, error) {
	text, err := os.ReadFile(name)
	var shares map[string]struct{ K, N json.Number }
	if err := cmp.Or(err, json.Unmarshal(text, &shares)); err != nil {
		return nil, err
	}
	all := numbers{}
	for name, share := range shares {
		address := hugoCells.Replace(name)
		if address == name {
			address = "by_agent." + name
		}
		all[address+" n"], all[address+" of"] = share.K, share.N
	}
	return all, nil
}

// versus adds the line for a comparison with a peer.
func (b *bench) versus(work, peer string, ours, theirs sample, agreed int, faster, smaller float64) {
	speed, memory := ratio(theirs.wall, ours.wall), ratio(theirs.peak, ours.peak)
	var targets []string
	if faster > 0 {
		targets = append(targets, fmt.Sprintf("%g× as fast", faster))
	}
	if smaller > 0 {
		targets = append(targets, fmt.Sprintf("%.0f%% of the memory", 100/smaller))
	}
	b.line(work, ours.String(), peer+": "+theirs.String(),
		fmt.Sprintf("%.2f× as fast, %.0f%% of the memory; all %s of its numbers agree", speed, 100/memory, grouped(agreed)), strings.Join(targets, ", "), met(speed >= faster && memory >= smaller))
}
