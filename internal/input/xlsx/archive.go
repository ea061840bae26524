package xlsx

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/base/source"
)

// A workbook is a zip file of XML files. This file reads those, and explains a file that is no workbook.

type archive struct {
	*zip.ReadCloser
	ctx      context.Context
	progress func(done, total int64)
}

const saveAgain = "open it in a spreadsheet program, and save it as .xlsx"

func openArchive(ctx context.Context, name string) (*archive, error) {
	files, err := zip.OpenReader(name)
	switch unreadable, ok := errors.AsType[*fs.PathError](err); {
	case ok:
		return nil, fmt.Errorf("cannot be read (%w); check its name", unreadable.Err)
	case files == nil:
		return nil, explainNotZip(name)
	}
	a := &archive{ReadCloser: files, ctx: ctx}
	if a.find("_rels/.rels") == nil {
		a.Close()
		return nil, errors.New(
			"this is an OpenDocument file or another zip archive, not an Excel workbook; " + saveAgain)
	}
	return a, nil
}

// explainNotZip returns an error that says what a file is, given that it is no zip file.
func explainNotZip(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxPart))
	encrypted := strings.Join(strings.Split("EncryptedPackage", ""), "\x00") // the name of a stream, in UTF-16
	switch compound := bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")); {
	case compound && bytes.Contains(data, []byte(encrypted)):
		return errors.New("the workbook is encrypted; open it with its password, and save a copy without one")
	case compound:
		return errors.New(
			"this is the binary format of Excel 97–2003, or is encrypted; " + saveAgain + " without a password")
	case len(data) == 0 || bytes.HasPrefix(data, []byte("PK")):
		return errors.New("the file is cut short; download or save it again")
	}
	return errors.New(
		"this is not an Excel workbook, whatever its name; if it is CSV, use it as it is, and otherwise " + saveAgain)
}

// find returns the archive's file of a name, in any case, or nil.
func (a *archive) find(name string) *zip.File {
	for _, file := range a.File {
		if strings.EqualFold(strings.ReplaceAll(file.Name, `\`, "/"), name) {
			return file
		}
	}
	return nil
}

// damaged words a fault in the XML or its compression, as against a fault in a value.
func damaged(part string, err error) error {
	return fmt.Errorf("the workbook is cut short or damaged in %s (%v); download or save it again", part, err)
}

// read gives a file in the archive to a function. It then reads to the end, where the checksum is compared.
func (a *archive) read(part string, limit uint64, use func(io.Reader) error) error {
	file := a.find(part)
	if file == nil {
		return damaged(part, fs.ErrNotExist)
	}
	if file.UncompressedSize64 > limit { // package zip holds the file to the size that it states
		return fmt.Errorf(
			"unpacked, %s is larger than the limit of %d MiB; save the sheet as CSV UTF-8 instead", part, limit>>20)
	}
	content, err := file.Open()
	if err != nil {
		return damaged(part, err)
	}
	defer content.Close()
	meter := source.Meter{Total: int64(file.UncompressedSize64), Report: a.progress}
	text := meter.Watch(source.Interruptible(a.ctx, content))
	if err := use(text); err != nil {
		return err
	} else if _, err := io.Copy(io.Discard, text); err != nil {
		return damaged(part, err)
	}
	return nil
}

// decode reads a small file into a struct.
func (a *archive) decode(part string, into any) error {
	return a.read(part, maxPart, func(text io.Reader) error {
		if err := xml.NewDecoder(text).Decode(into); err != nil {
			return damaged(part, err)
		}
		return nil
	})
}

// A link leads from one file to another. Its Type is the last word of the format's URL for it.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

// links lists the links of a file, or of the archive itself if part is "". Their targets start at the archive's root.
func (a *archive) links(part string) ([]link, error) {
	dir, name := path.Split(part)
	var list struct{ Relationship []link }
	err := a.decode(dir+"_rels/"+name+".rels", &list)
	for i, l := range list.Relationship {
		if !path.IsAbs(l.Target) {
			l.Target = dir + l.Target
		}
		list.Relationship[i] = link{l.ID, path.Base(l.Type), path.Join("/", l.Target)[1:]}
	}
	return list.Relationship, err
}
