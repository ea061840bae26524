package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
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

// Two rules of docs/architecture.md that the compiler does not know.
func TestCodeKeepsItsConventions(t *testing.T) {
	files, places := 0, token.NewFileSet()
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules" || entry.Name() == ".tools":
			return fs.SkipDir
		case filepath.Ext(name) != ".go":
			return nil
		}
		file, err := parser.ParseFile(places, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files++
		for node := range ast.Preorder(file) {
			if fault := conventionFault(node, file.Name.Name); fault != "" {
				t.Errorf("%s: %s", places.Position(node.Pos()), fault)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func conventionFault(node ast.Node, packageName string) string {
	var header ast.Stmt
	switch node := node.(type) {
	case *ast.IfStmt:
		header = node.Init
	case *ast.SwitchStmt:
		header = node.Init
	case *ast.SelectorExpr:
		if slices.Contains([]string{"Skip", "Skipf", "SkipNow"}, node.Sel.Name) && packageName != "need" {
			return "a test may skip only through package need"
		}
	}
	if assignment, ok := header.(*ast.AssignStmt); header != nil && (!ok || assignment.Tok != token.DEFINE) {
		return "the header of an if or switch may only declare; give this a line of its own"
	}
	return ""
}
