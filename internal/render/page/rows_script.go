package page

import (
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/render/exhibit"
)

// This file writes the rows as rows.js reads them. That script draws a page of them at a time, which a phone can bear.

type scriptedRows struct {
	Columns  []scriptedColumn           `json:"columns"` // the key comes first
	Anchors  map[int]string             `json:"anchors"` // of the rows whose key is not their id
	Excluded *engine.Runs               `json:"excluded"`
	Sets     []*engine.Runs             `json:"sets"`
	Numbers  map[string]scriptedCounted `json:"numbers"` // by id
}

type scriptedColumn struct {
	Name  string     `json:"name"`
	Texts []string   `json:"texts"`           // by code
	Keys  []string   `json:"keys,omitempty"`  // by code, if there are choices
	Order []*float64 `json:"order,omitempty"` // by code, if the texts do not give it
	Codes []int      `json:"codes,omitempty"` // by row; the key's are the rows' own numbers
}

type scriptedCounted struct {
	Caption string           `json:"caption"`
	Ways    map[string][]int `json:"ways"`              // places in Sets
	Columns []int            `json:"columns,omitempty"` // places in Columns
}

// mostDeciding is the most columns that are brought forward because a number depends on them.
const mostDeciding = 4

// forScript adds a language's columns, and its caption for each of Counted, to what the languages share.
func (b *Browsing) forScript(columns []exhibit.RowColumn, captions []rich.Text) template.JS {
	s := b.unworded()
	s.Columns, s.Numbers = []scriptedColumn{{Texts: b.keys}}, maps.Clone(s.Numbers)
	for _, column := range columns {
		s.Columns = append(s.Columns, scripted(column))
	}
	for i, c := range b.Counted {
		number := s.Numbers[c.ID]
		number.Caption = captions[i].Marked
		s.Numbers[c.ID] = number
	}
	text, _ := json.Marshal(s) // which escapes what could end the element
	return template.JS(text)
}

// withoutWords returns all but the columns and the captions.
func (b *Browsing) withoutWords() scriptedRows {
	s := scriptedRows{Anchors: map[int]string{}, Numbers: map[string]scriptedCounted{}, Excluded: b.Outside}
	for row, id := range b.anchors {
		if id != b.keys[row] {
			s.Anchors[row] = id
		}
	}
	places := map[string]int{}
	for i, column := range b.Others {
		places[fold.Key(column.Name)] = 1 + i
	}
	place := s.placer()
	for _, c := range b.Counted {
		number := scriptedCounted{Ways: map[string][]int{}}
		for _, way := range slices.Sorted(maps.Keys(c.Ways)) {
			for _, set := range c.Ways[way] {
				number.Ways[way] = append(number.Ways[way], place(set))
			}
		}
		for _, name := range c.Columns {
			if at := places[fold.Key(name)]; at > 0 && !slices.Contains(number.Columns, at) {
				number.Columns = append(number.Columns, at)
			}
		}
		if len(number.Columns) > mostDeciding {
			number.Columns = nil
		}
		s.Numbers[c.ID] = number
	}
	return s
}

// placer returns a function that gives a set its place in Sets. Sets of the same rows share one.
func (s *scriptedRows) placer() func(*engine.Runs) int {
	byRows, known := map[string]int{}, map[*engine.Runs]int{}
	return func(set *engine.Runs) int {
		if _, ok := known[set]; !ok {
			rows := fmt.Sprint(*set)
			if _, ok := byRows[rows]; !ok {
				byRows[rows], s.Sets = len(s.Sets), append(s.Sets, set)
			}
			known[set] = byRows[rows]
		}
		return known[set]
	}
}

func scripted(column exhibit.RowColumn) scriptedColumn {
	c := scriptedColumn{Name: column.Name, Codes: column.Codes}
	isOrdered := slices.ContainsFunc(column.Values, func(v exhibit.RowValue) bool { return v.Order != nil })
	for _, v := range column.Values {
		c.Texts = append(c.Texts, v.Text)
		if column.Choices != nil {
			c.Keys = append(c.Keys, v.Key)
		}
		if isOrdered {
			c.Order = append(c.Order, v.Order)
		}
	}
	return c
}
