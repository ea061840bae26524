package release

import (
	"bytes"
	"errors"
	"io/fs"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// This file words the faults of frozen files.

const restore = "restore it from version control or a backup, since a release is never edited"

const onlyLineEnds = `only the line ends differ from the frozen file, as when git converts them; put "* -text" in .gitattributes and check the file out again`

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

func unreadable(name string, err error) error {
	if isMissing(err) {
		return diag.At(diag.Pos{File: name}, "this frozen file is missing; %s", restore)
	}
	return source.Unreadable(name, err)
}

func changed(fsys fs.FS, name, hash string) error {
	return diag.At(diag.Pos{File: name}, "%s", explain(fsys, name, hash, "this frozen file has changed; "+restore))
}

func missingOrChanged(name string) error {
	return diag.At(diag.Pos{File: name}, "this frozen file is missing or has changed; %s", restore)
}

func unlisted(name string) error {
	return diag.At(diag.Pos{File: name}, "this file is in no manifest that the log lists; move it away or, if freeze wrote it, restore the log from version control")
}

// explain says why a file does not have its hash: that only line ends differ, or else otherwise.
func explain(fsys fs.FS, name, hash, otherwise string) string {
	const largest = 256 << 20
	if info, err := fs.Stat(fsys, name); err != nil || info.Size() > largest {
		return otherwise
	}
	data, _ := fs.ReadFile(fsys, name)
	lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	if Sum(lf) == hash || Sum(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))) == hash {
		return onlyLineEnds
	}
	return otherwise
}
