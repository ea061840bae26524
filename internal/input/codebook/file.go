package codebook

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
)

// This file reads back from a codebook's file what bears on numbers. Package scaffold writes that file.

// File returns the path of the codebook beside a CSV file.
func File(csv string) string { return strings.TrimSuffix(csv, filepath.Ext(csv)) + ".codebook.toml" }

// Declared is what a codebook says must be known of a CSV file to count its rows rightly.
type Declared struct {
	File    string
	Missing map[string][]string // as Variable.Missing, by the fold.Key of the column's name
	Weight  string              // may be empty
}

// ReadDeclared reads the codebook beside a CSV file. Without one, nothing is declared.
func ReadDeclared(fsys fs.FS, csv string) (Declared, error) {
	d := Declared{File: File(csv), Missing: map[string][]string{}}
	if !source.Exists(fsys, d.File) {
		return d, nil
	}
	text, err := source.BytesUpTo(fsys, d.File, 2*maxSize, "delete its [members]")
	if err != nil {
		return d, err
	}
	isWhole := tomlfile.EachString(bytes.TrimPrefix(text, []byte("\ufeff")), func(keys []string, value string) {
		switch {
		case len(keys) == 3 && keys[0] == "columns" && keys[2] == "missing":
			d.Missing[fold.Key(keys[1])] = append(d.Missing[fold.Key(keys[1])], value)
		case slices.Equal(keys, []string{"dataset", "survey", "weight"}):
			d.Weight = value
		}
	})
	if !isWhole {
		return d, diag.At(diag.Pos{File: d.File},
			"the codebook is not valid TOML, so its missing codes cannot be compared with report.toml; run imprint import again, or delete it")
	}
	return d, nil
}
