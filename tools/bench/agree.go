//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Numbers are a program's results, keyed by a cell's address and a field of
// it, as in "by_llms.no.yes of".
type numbers map[string]json.Number

// numbersOf reads a metrics.json.
func numbersOf(text string) (numbers, error) {
	var metrics struct {
		Figures map[string]struct {
			Cells []struct {
				Key, Above                 []string
				N, Of, Value, Low, High, P json.Number
			}
		}
	}
	err := json.Unmarshal([]byte(text), &metrics)
	all := numbers{}
	for name, figure := range metrics.Figures {
		for _, cell := range figure.Cells {
			address := strings.Join(append([]string{name}, cell.Key...), ".")
			all[address+" n"], all[address+" of"], all[address+" value"] = cell.N, cell.Of, cell.Value
			all[address+" low"], all[address+" high"] = cell.Low, cell.High
			if cell.P != "" {
				all[address+" p"] = cell.P
			}
			if cell.Above != nil {
				all[address+" letters"] = json.Number(fmt.Sprint(len(cell.Above)))
			}
			for _, key := range cell.Above {
				all[address+" above "+key] = "1"
			}
		}
	}
	return all, err
}

// agree checks that each of a peer's numbers is in a metrics.json.
func agree(metrics string, theirs numbers) error {
	ours, err := numbersOf(metrics)
	if err != nil {
		return err
	}
	if len(theirs) == 0 {
		return errors.New("the peer gave no figures")
	}
	var differences []error
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		a, aOK := new(big.Rat).SetString(string(ours[name]))
		b, bOK := new(big.Rat).SetString(string(theirs[name]))
		if !aOK || !bOK || a.Cmp(b) != 0 {
			err := fmt.Errorf("%s is %q in Imprint and %q in the peer", name, ours[name], theirs[name])
			differences = append(differences, err)
		}
	}
	return errors.Join(differences...)
}

// inColumns reads the output of a query that gives one row, with a column for each number.
func inColumns(output []byte) (numbers, error) {
	var rows [1]numbers
	err := json.Unmarshal(output, &rows)
	return rows[0], err
}

// inRows reads the output of a query that gives a name and a number in each row.
func inRows(output []byte) (numbers, error) {
	var rows []struct {
		Name   string
		Number json.Number
	}
	err := json.Unmarshal(output, &rows)
	figures := numbers{}
	for _, row := range rows {
		figures[row.Name] = row.Number
	}
	return figures, err
}
