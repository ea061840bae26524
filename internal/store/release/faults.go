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

const onlyLineEnds = "" +
	`only the line ends differ from the frozen file, as when git converts them; put "* -text" in .gitattributes and check the file out again`

func errorIn(file, format string, args ...any) error {
	return diag.At(diag.Pos{File: file}, format, args...)
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errorIn(name, "this frozen file is missing; %s", restore)
	}
	return source.Unreadable(name, err)
}

func changed(fsys fs.FS, name, hash string) error {
	return mismatch(fsys, name, hash, "this frozen file has changed; "+restore)
}

func missingOrChanged(name string) error {
	return errorIn(name, "this frozen file is missing or has changed; %s", restore)
}

func unlisted(name string) error {
	return errorIn(name,
		"this file is in no manifest that the log lists; move it away or, if freeze wrote it, restore the log from version control")
}

// mismatch is the error for a file that lacks its hash. It has the given message, unless only line ends differ.
func mismatch(fsys fs.FS, name, hash, message string) error {
	const largest = 256 << 20
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() <= largest {
		data, _ := fs.ReadFile(fsys, name)
		lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		if Sum(lf) == hash || Sum(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))) == hash {
			message = onlyLineEnds
		}
	}
	return errorIn(name, "%s", message)
}
