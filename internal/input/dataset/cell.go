package dataset

import (
	"bytes"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file holds what package fold does for texts, for cells that are not yet copied out of a chunk.

// trim is fold.Trim.
func trim(cell []byte) []byte {
	if len(cell) == 0 || int8(cell[0]) > ' ' && int8(cell[len(cell)-1]) > ' ' {
		return cell
	}
	return bytes.Trim(cell, fold.Blank)
}

// foldKey is fold.Key, without a copy of a cell that is already folded.
func foldKey(cell []byte) []byte {
	for _, c := range cell {
		if c <= ' ' || c >= 0x80 || 'A' <= c && c <= 'Z' {
			return []byte(fold.Key(string(cell)))
		}
	}
	return cell
}
