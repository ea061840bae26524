package main

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// The table of packages in docs/architecture.md is the rule: imports lead only up it.
func TestImportsFlowOneWay(t *testing.T) {
	manual, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "| Stage |")
	table, _, _ = strings.Cut(table, "\n\n")
	stage := map[string]int{}
	for i, row := range strings.Split(table, "\n") {
		for _, match := range regexp.MustCompile("`([a-z/]+)`").FindAllStringSubmatch(row, -1) {
			stage[path.Base(match[1])] = i
		}
	}
	list, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "../../...").Output()
	if err != nil || len(list) == 0 {
		t.Fatal("go list:", err)
	}
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		name := path.Base(paths[0])
		if stage[name] == 0 {
			t.Errorf("the table lacks %s", name)
		}
		for _, imported := range paths[1:] {
			if strings.Contains(imported, "/imprint/") && stage[path.Base(imported)] > stage[name] {
				t.Errorf("%s imports %s, from a later stage", name, path.Base(imported))
			}
		}
	}
}
