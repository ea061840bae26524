package xlsx

import (
	"encoding/xml"
	"errors"
	"path"
	"slices"
)

// A book is what all the sheets of a workbook share.
type book struct {
	*archive
	tabs    []tab
	texts   []string // which cells refer to by their index
	formats []format // of each style
	epoch   epoch

	uncalculated bool // the program that wrote it left the formulas to the next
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
		return nil, errors.New("this is another kind of Office file, not a workbook; put its table into a spreadsheet, and save that as .xlsx")
	}
	b := &book{archive: a, epoch: excel1900, uncalculated: stored.Calculation.OnLoad, manual: stored.Calculation.Mode == "manual"}
	if stored.Settings.From1904 {
		b.epoch = from1904
	} else if stored.Program.Name == "Calc" {
		b.epoch = calc1900
	}
	links, err = a.links(part)
	if err != nil {
		return nil, err
	}
	return b, b.follow(links, stored.Tabs)
}

// follow finds the sheets, without those that are one chart, and reads the texts and styles.
func (b *book) follow(links []link, tabs []tab) (err error) {
	for _, t := range tabs {
		at := slices.IndexFunc(links, func(l link) bool { return l.ID == t.Link })
		if at < 0 {
			return damaged{"the list of sheets", errors.New("one has no file")}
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
	return b.walk(part, maxPart, func(start *xml.StartElement, decode func(any) error) error {
		if start.Name.Local != "si" {
			return nil
		}
		var text richText
		err := decode(&text)
		b.texts = append(b.texts, text.String())
		return err
	})
}
