package xlsx

import (
	"fmt"
	"strings"
)

// A note names a way in which the CSV differs from what the sheet shows.
type note string

const (
	merged     note = "of merged cells only the first has the value, and the others are empty, so fill any that are data, or give their column fill_down"
	errorValue note = "error values, such as #DIV/0!, are written as text"
	percentage note = "percentages are written as they are stored, so 12.5% is 0.125"
	noDate     note = "numbers that are shown as dates, but are no day of the years 1 to 9999, are written as numbers"
	earlyDate  note = "dates before March 1900 are written as the program that saved them shows them, and Excel and LibreOffice differ there by a day"
	longNumber note = "whole numbers of more than 15 digits are rounded, so store codes as text"
	notCurrent note = "the workbook calculates only on request, so the stored values of formulas may be out of date"
)

// notes gathers the places of each note, in the order in which they are met.
type notes []*noted

type noted struct {
	note
	places []string // the first few
	count  int
}

func (all *notes) add(n note, place string) {
	const shown = 3
	for _, known := range *all {
		if known.note == n {
			known.count++
			if len(known.places) < shown {
				known.places = append(known.places, place)
			}
			return
		}
	}
	*all = append(*all, &noted{n, []string{place}, 1})
}

func (all notes) texts() (texts []string) {
	for _, n := range all {
		places := strings.Join(n.places, ", ")
		if more := n.count - len(n.places); more > 0 {
			places += fmt.Sprintf(" and %d more", more)
		}
		texts = append(texts, fmt.Sprintf("%s (%s)", n.note, places))
	}
	return texts
}
