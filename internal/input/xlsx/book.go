package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
)

// A book is what all the sheets of a workbook share.
type book struct {
	*archive
	tabs    []tab
	texts   []string // which cells refer to by their index
	formats []format // of each style
	epoch   epoch    // excel1900, unless the workbook says otherwise

	uncalculated bool // the formulas are to be calculated when the workbook is next opened
	manual       bool // formulas are worked out only on request
}

// A tab is a sheet's entry in the book.
type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  string
}

func (t tab) isHidden() bool { return t.State == "hidden" || t.State == "veryHidden" }

type bookXML struct {
	XMLName xml.Name
	Program struct {
		Name string `xml:"appName,attr"`
	} `xml:"fileVersion"`
	Settings struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		OnLoad bool   `xml:"fullCalcOnLoad,attr"`
		Mode   string `xml:"calcMode,attr"`
	} `xml:"calcPr"`
	Tabs []tab `xml:"sheets>sheet"`
}

func readBook(a *archive) (*book, error) {
	links, err := a.links("")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(links, func(l link) bool { return l.Type == "officeDocument" })
	if at < 0 || path.Ext(links[at].Target) == ".bin" {
		return nil, errors.New("this is a binary workbook (.xlsb), or none at all; " + saveAgain)
	}
	var stored bookXML
	part := links[at].Target
	if err := a.decode(part, &stored); err != nil {
		return nil, err
	}
	if stored.XMLName.Local != "workbook" {
		return nil, errors.New(
			"this is another kind of Office file, not a workbook; put its table into a spreadsheet, and save that as .xlsx")
	}
	b := &book{archive: a, uncalculated: stored.Calculation.OnLoad, manual: stored.Calculation.Mode == "manual"}
	if stored.Settings.From1904 {
		b.epoch = from1904
	} else if stored.Program.Name == "Calc" {
		b.epoch = calc1900
	}
	links, err = a.links(part)
	if err != nil {
		return nil, err
	}
	return b, b.readLinked(links, stored.Tabs)
}

// readLinked finds the files of the sheets, leaving out sheets that are only a chart, and reads the texts and styles.
func (b *book) readLinked(links []link, tabs []tab) (err error) {
	for _, t := range tabs {
		at := slices.IndexFunc(links, func(l link) bool { return l.ID == t.Link })
		if at < 0 {
			return damaged("the list of sheets", errors.New("one has no file"))
		}
		if links[at].Type == "worksheet" {
			t.part = links[at].Target
			b.tabs = append(b.tabs, t)
		}
	}
	for _, l := range links {
		switch l.Type {
		case "sharedStrings":
			err = b.readTexts(l.Target)
		case "styles":
			b.formats, err = readFormats(b.archive, l.Target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *book) readTexts(part string) error {
	return b.walk(part, maxPart, func(w *walker) error {
		if string(w.name()) == "si" {
			b.texts = append(b.texts, w.richText())
		}
		return nil
	})
}

// choose returns the sheet of a name or, for "", the only visible sheet that holds anything.
func (b *book) choose(name string) (tab, error) {
	var all, filled []string
	for _, t := range b.tabs {
		all = append(all, t.Name)
	}
	if name != "" {
		at := fold.Index(all, name)
		if at < 0 {
			return tab{}, diag.Unknown("sheet", name, all)
		}
		return b.tabs[at], nil
	}
	for _, t := range b.tabs {
		if !t.isHidden() && !b.isEmpty(t) {
			filled = append(filled, t.Name)
		}
	}
	switch len(filled) {
	case 0:
		return tab{}, fmt.Errorf(
			"no visible sheet holds a value; check the file, or name one of %s with --sheet", diag.QuoteSome(all))
	case 1:
		return b.tabs[slices.Index(all, filled[0])], nil
	}
	return tab{}, fmt.Errorf("the sheets %s all hold values; name one with --sheet", diag.QuoteSome(filled))
}

// isEmpty reports whether a sheet is known to hold nothing.
func (b *book) isEmpty(t tab) bool {
	return b.walk(t.part, maxSheet, func(w *walker) error {
		if name := string(w.name()); name == "v" || name == "f" || name == "is" {
			return errors.New("it is not")
		}
		return nil
	}) == nil
}
